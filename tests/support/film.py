"""Every picture that an NTSC executable of 320 x 240 shows, straight from the emulator core.

The player saves only a run's last frame. This runs as a process of its own, as a core loads once.
"""
import ctypes
import glob
import subprocess
import sys
from pathlib import Path

import numpy as np

SYSTEM_FOLDER, PIXEL_FORMAT, OVERSCAN, SAVE_FOLDER = 9, 10, 2, 31
BORDER = 15


def core_path():
    return glob.glob("/usr/lib/*/libretro/mednafen_psx_libretro.so")[0]


def film(executable, rom, count):
    """The first `count` different pictures after the black of start-up, as [n, y, x, channel]."""
    folder = Path(executable).parent / "film"
    folder.mkdir(exist_ok=True)
    for region in "012":
        (folder / f"scph550{region}.bin").write_bytes(Path(rom).read_bytes())
    subprocess.run([sys.executable, __file__, executable, folder, str(count)], check=True,
                   capture_output=True, timeout=900)
    pictures = np.load(folder / "pictures.npy")
    (folder / "pictures.npy").unlink()
    assert len(pictures) == count
    return pictures


def record(executable, folder, count):
    core = ctypes.CDLL(core_path())
    folder_name = ctypes.c_char_p(folder.encode())
    pictures = [np.zeros((240, 320, 3), np.uint8)]

    @ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_uint, ctypes.c_void_p)
    def environment(command, data):
        if command in (SYSTEM_FOLDER, SAVE_FOLDER):
            ctypes.cast(data, ctypes.POINTER(ctypes.c_char_p))[0] = folder_name
        if command == OVERSCAN:
            ctypes.cast(data, ctypes.POINTER(ctypes.c_bool))[0] = True
        return command in (SYSTEM_FOLDER, SAVE_FOLDER, OVERSCAN, PIXEL_FORMAT)

    @ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_uint, ctypes.c_uint, ctypes.c_size_t)
    def video(data, width, height, pitch):
        rows = np.frombuffer(ctypes.string_at(data, height * pitch), np.uint8)
        picture = rows.reshape(height, -1, 4)[:, BORDER:BORDER + 320, 2::-1]
        if width == 350 and not np.array_equal(picture, pictures[-1]):
            pictures.append(picture.copy())

    nothing = ctypes.CFUNCTYPE(ctypes.c_int)(lambda: 0)
    core.retro_set_environment(environment)
    core.retro_set_video_refresh(video)
    for callback in ("audio_sample", "audio_sample_batch", "input_poll", "input_state"):
        getattr(core, f"retro_set_{callback}")(nothing)
    core.retro_init()
    assert core.retro_load_game((ctypes.c_char_p * 4)(executable.encode())) & 1
    for _ in range(200 + 10 * count):
        if len(pictures) <= count:
            core.retro_run()
    np.save(Path(folder) / "pictures.npy", np.array(pictures[1:]))


if __name__ == "__main__":
    record(sys.argv[1], sys.argv[2], int(sys.argv[3]))
