#include "runtime/core/system.h"
#include "runtime/ui/hud.h"
#include "runtime/ui/text_lines.h"

/* Each is enabled when it comes into view, and disabled before it goes. */
#define HUD_DEFINE(Name, ...)                                     \
    static void Name##_came_or_went(Name *fields, gbx_actor self) \
    {                                                             \
        (void)fields, (void)self;                                 \
        gbx_hud.tree_changed = true;                              \
    }                                                             \
    GBX_DEFINE(Name, .enable = Name##_came_or_went, .disable = Name##_came_or_went, __VA_ARGS__)

HUD_DEFINE(gbx_rect);
HUD_DEFINE(gbx_image, .needs = "Rect");
HUD_DEFINE(gbx_progress_bar, .needs = "Rect");
HUD_DEFINE(gbx_text, .needs = "Rect");
HUD_DEFINE(gbx_list, .needs = "Rect");
HUD_DEFINE(gbx_button, .needs = "Rect");

static void show_canvas(gbx_canvas *canvas, gbx_actor self)
{
    (void)canvas, (void)self;
    gbx_hud.tree_changed = true;
}

static void hide_canvas(gbx_canvas *canvas, gbx_actor self)
{
    (void)self;
    canvas->focus = GBX_NO_ACTOR;
    gbx_hud.tree_changed = true;
}

GBX_DEFINE(gbx_canvas, .enable = show_canvas, .disable = hide_canvas);

void gbx_text_set(gbx_actor actor, const char *format, ...)
{
    GBX_ASSERT_SIMULATING();
    gbx_text *text = gbx_get(actor, gbx_text);
    if (!text) return;
    /* An argument may be the old text. */
    _Alignas(4) char made[GBX_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    size_t length = gbx_format_list(made, sizeof made, format, arguments);
    va_end(arguments);
    length = gbx_whole_characters(made, length);
    __builtin_memcpy(text->text, made, length);
    text->text[length] = '\0';
}
