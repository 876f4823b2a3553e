#include "formats/iso9660.h"
#include "runtime/psx/cd.h"
#include "runtime/psx/registers.h"

enum { ATTEMPTS = 3 };

/* The queue's time-outs end this wait. */
static bool run(gbx_cd_request request)
{
    gbx_cd_submit(&request);
    while (request.outcome == GBX_CD_PENDING) memory_barrier();
    return request.outcome == GBX_CD_DONE;
}

static bool read_sector(uint32_t number, uint32_t *target)
{
    gbx_cd_request place = {CD_SET_LOCATION, 3};
    cd_write_location(place.parameters, number);
    return run(place) &&
           run((gbx_cd_request){CD_READ, .sectors = target, .first_sector = number,
                                .sector_count = 1}) &&
           run((gbx_cd_request){CD_PAUSE});
}

static bool read_root(uint32_t *sector)
{
    /* The first status still says that the lid has been open. */
    run((gbx_cd_request){CD_GET_STATUS});
    const gbx_iso_record *root = (const void *)((uint8_t *)sector + GBX_ISO_ROOT_RECORD_OFFSET);
    return run((gbx_cd_request){CD_INITIALIZE}) &&
           run((gbx_cd_request){CD_SET_MODE, 1, {CD_MODE_WHOLE_SECTORS}}) &&
           read_sector(GBX_ISO_VOLUME_SECTOR, sector) && read_sector(root->sector, sector);
}

static bool is_named(const gbx_iso_record *record, const char *name)
{
    const char *own = (const char *)(record + 1);
    uint32_t same = 0;
    while (same < record->name_length && name[same] && own[same] == name[same]) same++;
    return same == record->name_length && !name[same];
}

uint32_t gbx_cd_find_file(const char *name)
{
    uint32_t root[GBX_ISO_SECTOR_BYTES / 4];
    for (int attempt = 1; !read_root(root); attempt++)
        if (attempt == ATTEMPTS) return 0;
    const uint8_t *at = (const uint8_t *)root, *end = at + sizeof root;
    for (; at + sizeof(gbx_iso_record) <= end && at[0] && at + at[0] <= end; at += at[0])
        if (is_named((const gbx_iso_record *)at, name)) return ((const gbx_iso_record *)at)->sector;
    return 0;
}
