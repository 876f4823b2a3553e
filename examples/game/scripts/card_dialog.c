#include "card_dialog.h"

#include "save_file.h"

typedef enum { CLOSED, ASKING, WORKING, SUCCEEDED } dialog_state;

#define CardDialog_FIELDS(PROP, STATE)               \
    PROP(actor, window, GBX_NONE, .needs = "Canvas") \
    PROP(actor, message, GBX_NONE, .needs = "Text")  \
    PROP(actor, yes, GBX_NONE, .needs = "Button")    \
    PROP(actor, no, GBX_NONE, .needs = "Button")     \
    STATE(dialog_state state)                        \
    STATE(gbx_fixed lingering)                       \
    STATE(bool is_loading)
GBX_COMPONENT(CardDialog);

static const char *const TROUBLES[] = {
    [GBX_CARD_OK] = "This version of Embertail cannot read that save.",
    [GBX_CARD_MISSING] = "There is no memory card in slot 1.",
    [GBX_CARD_UNFORMATTED] = "The memory card in slot 1 is not formatted.",
    [GBX_CARD_FULL] = "The memory card in slot 1 is full. A save needs 1 block.",
    [GBX_CARD_REMOVED] = "The memory card was removed.",
    [GBX_CARD_CORRUPT] = "The data on the memory card in slot 1 is damaged.",
    [GBX_CARD_NO_SAVE] = "There is no Embertail save on the memory card in slot 1.",
    [GBX_CARD_FOREIGN] = "Another game's file has this save's name.",
};

static CardDialog *the_dialog(void)
{
    GBX_EACH (CardDialog, dialog) return dialog;
    return NULL;
}

static void show(CardDialog *dialog, dialog_state state, const char *message, const char *more)
{
    dialog->state = state;
    gbx_text_set(dialog->message, "%s\n%s", message, more);
    gbx_set_active(dialog->window, state != CLOSED);
    gbx_set_active(dialog->yes, state == ASKING);
    gbx_set_active(dialog->no, state == ASKING);
    /* A card's traffic takes a quarter of the CPU, so the world is not drawn meanwhile. */
    GBX_EACH (gbx_camera, camera) camera->enabled = state == CLOSED || state == ASKING;
    if (state != CLOSED) gbx_log("card: %s", message);
}

static void start(CardDialog *dialog)
{
    if (dialog->is_loading)
        gbx_card_read(GBX_CARD_1, SAVE_FILE.name);
    else
        save_file_write();
    show(dialog, WORKING, dialog->is_loading ? "Loading..." : "Saving...",
         "Do not remove the memory card or switch off the console.");
}

static void report(CardDialog *dialog, gbx_card_result result)
{
    if (result != GBX_CARD_OK || (dialog->is_loading && !save_file_accept())) {
        show(dialog, ASKING, TROUBLES[result], "Try again?");
        return;
    }
    dialog->lingering = GBX_FX(0.9);
    show(dialog, SUCCEEDED, dialog->is_loading ? "Loaded." : "Saved.",
         gbx_card_save().recovered ? "One copy was damaged, so this may be an older save." : "");
}

void card_dialog_offer_save(void)
{
    the_dialog()->is_loading = false;
    show(the_dialog(), ASKING, "Save to the memory card in slot 1?",
         "This replaces any Embertail save that is on it.");
}

void card_dialog_load(void)
{
    the_dialog()->is_loading = true;
    start(the_dialog());
}

bool card_dialog_is_open(void)
{
    return the_dialog()->state != CLOSED;
}

static void tick(CardDialog *dialog, gbx_actor self)
{
    switch (dialog->state) {
    case CLOSED: break;
    case ASKING:
        if (gbx_clicked(dialog->yes))
            start(dialog);
        else if (gbx_clicked(dialog->no) || gbx_pressed(GBX_PAD_1, GBX_TRIANGLE))
            show(dialog, CLOSED, "", "");
        break;
    case WORKING:
        if (gbx_card_status() != GBX_CARD_BUSY) report(dialog, gbx_card_status());
        break;
    case SUCCEEDED:
        if (count_down(&dialog->lingering)) break;
        if (dialog->is_loading)
            travel_on();
        else
            show(dialog, CLOSED, "", "");
        break;
    }
}

GBX_DEFINE(CardDialog, .tick = tick, .paused_tick = tick);
