#include "runtime/core/system.h"

bool gbx_drawing;
