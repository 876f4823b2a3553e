#pragma once

/** Large, in the middle of the screen, for a moment. */
void hud_announce(const char *text);

/** Small, at the bottom, for a while. */
void hud_hint(const char *text);
