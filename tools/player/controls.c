#include "tools/player/controls.h"

static const struct {
    SDL_Scancode key;
    SDL_GameControllerButton button;
} bindings[] = {
    [GBX_HELD_cross] = {SDL_SCANCODE_Z, SDL_CONTROLLER_BUTTON_A},
    [GBX_HELD_circle] = {SDL_SCANCODE_X, SDL_CONTROLLER_BUTTON_B},
    [GBX_HELD_square] = {SDL_SCANCODE_A, SDL_CONTROLLER_BUTTON_X},
    [GBX_HELD_triangle] = {SDL_SCANCODE_S, SDL_CONTROLLER_BUTTON_Y},
    [GBX_HELD_select] = {SDL_SCANCODE_BACKSPACE, SDL_CONTROLLER_BUTTON_BACK},
    [GBX_HELD_start] = {SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_START},
    [GBX_HELD_up] = {SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
    [GBX_HELD_down] = {SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    [GBX_HELD_left] = {SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    [GBX_HELD_right] = {SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    [GBX_HELD_l1] = {SDL_SCANCODE_Q, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    [GBX_HELD_r1] = {SDL_SCANCODE_W, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    [GBX_HELD_l2] = {SDL_SCANCODE_1, SDL_CONTROLLER_BUTTON_INVALID}, /* triggers are axes */
    [GBX_HELD_r2] = {SDL_SCANCODE_2, SDL_CONTROLLER_BUTTON_INVALID},
    [GBX_HELD_l3] = {SDL_SCANCODE_3, SDL_CONTROLLER_BUTTON_LEFTSTICK},
    [GBX_HELD_r3] = {SDL_SCANCODE_4, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
};

static void plug_in(gbx_controls *controls, int device)
{
    for (int port = 0; port < GBX_PORT_COUNT; port++) {
        if (controls->gamepads[port]) continue;
        controls->gamepads[port] = SDL_GameControllerOpen(device);
        return;
    }
}

static void unplug(gbx_controls *controls, SDL_JoystickID id)
{
    for (int port = 0; port < GBX_PORT_COUNT; port++)
        if (controls->gamepads[port] == SDL_GameControllerFromInstanceID(id))
            g_clear_pointer(&controls->gamepads[port], SDL_GameControllerClose);
}

void gbx_controls_handle(gbx_controls *controls, const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED) plug_in(controls, event->cdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) unplug(controls, event->cdevice.which);
    for (guint i = 0; i < G_N_ELEMENTS(bindings) && event->type == SDL_KEYDOWN; i++)
        if (event->key.keysym.scancode == bindings[i].key) controls->tapped |= (guint16)(1 << i);
}

static gbx_held_pad read_gamepad(SDL_GameController *gamepad)
{
    enum { TRIGGER_PRESSED = 12000 };
    gbx_held_pad held = GBX_NOTHING_HELD;
    if (!gamepad) return held;
    for (guint i = 0; i < G_N_ELEMENTS(bindings); i++)
        if (SDL_GameControllerGetButton(gamepad, bindings[i].button))
            held.buttons |= (guint16)(1 << i);
    if (SDL_GameControllerGetAxis(gamepad, SDL_CONTROLLER_AXIS_TRIGGERLEFT) > TRIGGER_PRESSED)
        held.buttons |= 1 << GBX_HELD_l2;
    if (SDL_GameControllerGetAxis(gamepad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > TRIGGER_PRESSED)
        held.buttons |= 1 << GBX_HELD_r2;
    for (int axis = 0; axis < 4; axis++)
        held.sticks[axis] =
            (guint8)((SDL_GameControllerGetAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTX + axis) >> 8) +
                     GBX_STICK_CENTER);
    return held;
}

void gbx_controls_read(gbx_controls *controls, gbx_held_pad pads[GBX_PORT_COUNT])
{
    for (int port = 0; port < GBX_PORT_COUNT; port++)
        pads[port] = read_gamepad(controls->gamepads[port]);
    const Uint8 *keys = controls->keys ? controls->keys : SDL_GetKeyboardState(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(bindings); i++)
        if (keys[bindings[i].key]) pads[0].buttons |= (guint16)(1 << i);
    pads[0].buttons |= controls->tapped;
    controls->tapped = 0;
    if (keys[SDL_SCANCODE_J] != keys[SDL_SCANCODE_L])
        pads[0].sticks[0] = keys[SDL_SCANCODE_J] ? 0 : 255;
    if (keys[SDL_SCANCODE_I] != keys[SDL_SCANCODE_K])
        pads[0].sticks[1] = keys[SDL_SCANCODE_I] ? 0 : 255;
}

void gbx_controls_rumble(const gbx_controls *controls, const gbx_emulator *emulator)
{
    enum { UNTIL_RENEWED_MS = 100 };
    for (int port = 0; port < GBX_PORT_COUNT; port++)
        if (controls->gamepads[port])
            SDL_GameControllerRumble(controls->gamepads[port], emulator->rumble[port][0],
                                     emulator->rumble[port][1], UNTIL_RENEWED_MS);
}
