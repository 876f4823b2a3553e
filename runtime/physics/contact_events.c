/* Contacts and impacts, as scripts see them. */
#include "runtime/collision/events.h"
#include "runtime/physics/manifold.h"

static gbx_impact impacts[GBX_MOST_IMPACTS];
static uint32_t impact_count;

const gbx_impact *gbx_impacts(uint32_t *count)
{
    *count = impact_count;
    return impacts;
}

void gbx_impacts_clear(void)
{
    impact_count = 0;
}

/* The middle of the points that are closed. */
static gbx_vec3 pressing_point(const gbx_manifold *manifold)
{
    int32_t least_gap = INT32_MAX;
    for (uint32_t i = 0; i < manifold->count; i++)
        least_gap = gbx_min(least_gap, manifold->points[i].gap);
    gbx_patch touching = {0};
    for (uint32_t i = 0; i < manifold->count; i++)
        if (manifold->points[i].gap < least_gap + GBX_FINE(0.01))
            touching.points[touching.count++].at = manifold->points[i].at;
    return gbx_patch_middle(&touching);
}

static gbx_contact contact_of_a(const gbx_manifold *manifold)
{
    gbx_fixed mass = gbx_share(manifold->ends.share, manifold->a->mass);
    int64_t impulse = (int64_t)gbx_per_second(manifold->impulse) * mass;
    return (gbx_contact){manifold->other->owner->handle, pressing_point(manifold),
                         gbx_unit_to_fixed(manifold->normal),
                         gbx_saturate(impulse >> GBX_FIXED_BITS)};
}

static gbx_contact seen_from_b(const gbx_manifold *manifold, gbx_contact contact)
{
    contact.other = manifold->a->proxy->owner->handle;
    contact.normal = gbx_negated(contact.normal);
    return contact;
}

uint32_t gbx_body_contacts(gbx_actor actor, gbx_contact *contacts, uint32_t capacity)
{
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    uint32_t count = 0;
    GBX_EACH_RIGID (rigid) {
        GBX_EACH_MANIFOLD (rigid, manifold) {
            bool is_a = rigid->proxy->owner == slot;
            if (manifold->impulse <= 0 || (!is_a && manifold->other->owner != slot)) continue;
            if (count++ >= capacity) continue;
            gbx_contact contact = contact_of_a(manifold);
            contacts[count - 1] = is_a ? contact : seen_from_b(manifold, contact);
        }
    }
    return count;
}

static void list_impact(const gbx_impact *impact)
{
    gbx_physics.counters.impacts++;
    if (impact_count < GBX_MOST_IMPACTS) {
        impacts[impact_count++] = *impact;
        return;
    }
    gbx_impact *quietest = impacts;
    for (gbx_impact *each = impacts; each != impacts + impact_count; each++)
        if (each->impulse < quietest->impulse) quietest = each;
    if (impact->impulse > quietest->impulse) *quietest = *impact;
    gbx_physics.counters.impacts_dropped++;
}

/* Hooks may change any body, so what they are to hear is written down first. */
typedef struct {
    gbx_impact impact;
    bool new_touch, audible;
} news;

static void send(const news *item)
{
    const gbx_impact *of_a = &item->impact;
    const gbx_impact of_b = {of_a->other,    of_a->actor,   of_a->other_material,
                             of_a->material, of_a->point,   gbx_negated(of_a->normal),
                             of_a->impulse,  of_a->loudness};
    for (int side = 0; side < 2; side++) {
        const gbx_impact *impact = side ? &of_b : of_a;
        gbx_actor_slot *actor = gbx_actor_slot_of(impact->actor);
        const gbx_contact contact = {impact->other, impact->point, impact->normal, impact->impulse};
        if (item->new_touch) GBX_SEND(actor, contact, &contact);
        if (item->audible) GBX_SEND(actor, impact, impact);
    }
}

/* One pair may meet on several surfaces at once. The hardest speaks for all. */
static news take_news(gbx_manifold *first)
{
    const gbx_fixed half_loud = GBX_FX(8);
    const gbx_manifold *hardest = first;
    news item = {0};
    for (gbx_manifold *each = first; each; each = each->next) {
        if (each->other != first->other) continue;
        if (each->impulse > hardest->impulse) hardest = each;
        item.new_touch |= each->new_touch;
        item.audible |= each->struck;
        each->new_touch = each->struck = false;
    }
    gbx_contact contact = contact_of_a(hardest);
    const gbx_body *other = gbx_body_of(first->other);
    item.impact = (gbx_impact){
        first->a->proxy->owner->handle,
        contact.other,
        first->a->body->material,
        other ? other->material : GBX_MATERIAL_NONE,
        contact.point,
        contact.normal,
        contact.impulse,
        gbx_fraction_of(gbx_fraction(contact.impulse, (int64_t)contact.impulse + half_loud),
                        GBX_ONE)};
    item.audible &= item.impact.material || item.impact.other_material;
    return item;
}

static gbx_manifold *first_with_news(const gbx_rigid *rigid)
{
    GBX_EACH_MANIFOLD (rigid, manifold)
        if (manifold->new_touch || manifold->struck) return manifold;
    return NULL;
}

void gbx_contacts_announce(void)
{
    GBX_EACH_RIGID (rigid) {
        for (gbx_manifold *manifold; (manifold = first_with_news(rigid));) {
            news item = take_news(manifold);
            if (item.audible) list_impact(&item.impact);
            send(&item);
        }
    }
}
