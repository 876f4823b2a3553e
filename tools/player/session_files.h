/* What a run leaves behind: cards, its replay, captures and dumps of memory. */
#pragma once

#include "tools/player/session.h"

/** Those that its options ask for. One that cannot be written does not cost the others. */
bool gbx_session_write_files(gbx_session *session, gbx_report *report);
