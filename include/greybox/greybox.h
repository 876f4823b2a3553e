/** Everything that a script can use. */
#pragma once

#include <greybox/actor.h>
#include <greybox/animation.h>
#include <greybox/blend.h>
#include <greybox/camera.h>
#include <greybox/clock.h>
#include <greybox/component.h>
#include <greybox/draw.h>
#include <greybox/easing.h>
#include <greybox/event.h>
#include <greybox/input.h>
#include <greybox/light.h>
#include <greybox/log.h>
#include <greybox/math.h>
#include <greybox/mesh.h>
#include <greybox/random.h>
#include <greybox/replay.h>
#include <greybox/scene.h>
#include <greybox/sequence.h>
#include <greybox/sky.h>
#include <greybox/time.h>
#include <greybox/timer.h>
#include <greybox/tween.h>
#include <greybox/types.h>
#include <greybox/viewport.h>
