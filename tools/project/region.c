#include "tools/project/region.h"

const char *const gbx_region_names[] = {"america", "europe", "japan", NULL};
const char *const gbx_region_prefixes[] = {"SLUS", "SLES", "SLPS"};

gbx_disc_region gbx_project_region(const gbx_project *project)
{
    for (gbx_disc_region region = 0; region < GBX_REGION_COUNT; region++)
        if (g_str_has_prefix(project->boot_file, gbx_region_prefixes[region])) return region;
    return GBX_REGION_AMERICA;
}
