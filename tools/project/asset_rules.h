/* `assets` in greybox.json: patterns of paths, each with how its files are cooked. */
#pragma once

#include "tools/project/project.h"
#include "tools/project/reader.h"

/** Reports what is wrong with any rule, so that gbx_project_asset_settings need not. */
void gbx_check_asset_rules(const gbx_reader *reader, const gbx_project *project);
