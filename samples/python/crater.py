"""Make a crater through dtc.h, with ctypes alone.

usage: crater.py PATH_OF_LIBDTC
"""
import sys
from ctypes import CDLL, CFUNCTYPE, POINTER, Structure, byref, sizeof
from ctypes import c_char_p, c_double, c_int32, c_size_t, c_uint64, c_void_p
from typing import Any


class Vec2(Structure):
    _fields_ = [("x", c_double), ("y", c_double)]


# A struct that carries its size may stop after the last field that we use.
class Settings(Structure):
    _fields_ = [("size", c_size_t), ("terrain_name", c_char_p)]


class Explosion(Structure):
    _fields_ = [("size", c_size_t), ("at", Vec2), ("tnt", c_double)]


class Statistics(Structure):
    _fields_ = [("size", c_size_t), ("tiles", c_uint64), ("pending_work", c_uint64)]


SupplyHeights = CFUNCTYPE(c_int32, c_void_p, POINTER(Vec2), POINTER(c_double), c_size_t)


def supply_heights(context: int | None, at: Any, heights: Any, count: int) -> int:
    for i in range(count):
        heights[i] = 100 + 0.01 * at[i].x
    return 0


def main(library: str) -> None:
    dtc = CDLL(library)
    dtc.dtc_last_error.restype = c_char_p
    dtc.dtc_destroy.restype = None

    def check(status: int) -> None:
        if status != 0:
            raise RuntimeError(dtc.dtc_last_error().decode())

    core = c_void_p()
    check(dtc.dtc_create(byref(Settings(sizeof(Settings), b"plateau")), byref(core)))
    command = SupplyHeights(supply_heights)  # It must last as long as the core may call it.
    check(dtc.dtc_set_supply_heights(core, command, None))
    check(dtc.dtc_detonate(core, byref(Explosion(sizeof(Explosion), Vec2(0, 0), 5))))
    statistics = Statistics(pending_work=1)
    while statistics.pending_work > 0:
        check(dtc.dtc_update(core, c_double(1 / 60)))
        check(dtc.dtc_get_statistics(core, byref(statistics), c_size_t(sizeof(statistics))))

    for x in (0, 50):
        height = c_double()
        check(dtc.dtc_height(core, Vec2(x, 0), byref(height)))
        print(f"height at {x} m: {height.value:.2f} m")
    dtc.dtc_destroy(core)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
