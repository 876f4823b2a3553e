"""Checks of a disc image, from ECMA-130. They share no code with its writer."""
import subprocess

import numpy as np

from support.console import edc_remainders

RAW = 2352
FORM_2 = 0x20


def sectors_of(cue):
    return np.fromfile(cue.with_suffix(".bin"), np.uint8).reshape(-1, RAW)


def ecc_syndromes(sectors):
    """Both parity checks of every P and Q vector. Mode 2 counts the header as zeros."""
    words = sectors[:, 12:].astype(int).reshape(len(sectors), -1, 2)
    words[:, :2] = 0
    p_vectors = [[43 * m + n for m in range(26)] for n in range(43)]
    q_vectors = [[(44 * m + 43 * n) % 1118 for m in range(43)] + [1118 + n, 1144 + n]
                 for n in range(26)]
    syndromes = []
    for vectors in (p_vectors, q_vectors):
        plain = weighted = 0
        for column in np.transpose(vectors):
            plain = plain ^ words[:, column]
            weighted = weighted << 1 ^ (weighted >> 7) * 0x11D ^ words[:, column]
        syndromes += [plain, weighted]
    return np.concatenate(syndromes, axis=1)


def check_every_sector(sectors):
    assert (sectors[:, :12] == [0] + [255] * 10 + [0]).all()
    assert [bytes(sector[12:16]).hex() for sector in sectors] == [
        f"{n // 4500:02}{n // 75 % 60:02}{n % 75:02}02" for n in range(150, 150 + len(sectors))]
    assert (sectors[:, 16:20] == sectors[:, 20:24]).all()
    form_2 = sectors[:, 18] & FORM_2 != 0
    assert not edc_remainders(sectors[~form_2, 16:2076]).any()
    assert not ecc_syndromes(sectors[~form_2]).any()
    if form_2.any():
        assert not edc_remainders(sectors[form_2, 16:]).any()


def read_with_libcdio(iso, name):
    file = iso.with_suffix(".extracted")
    subprocess.run(["iso-read", "-i", iso, "-e", name, "-o", file], check=True)
    return file.read_bytes()
