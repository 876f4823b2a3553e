#include "runtime/core/system.h"

bool gbx_drawing;
bool (*gbx_next_view)(void);
