// The calls of mobility.h that need no core.

#include "capi/mobility_twins.hpp"
#include "capi/tables.hpp"

using namespace dtc;
using namespace dtc::capi;

constexpr StandardTable<Mover> movers{standard_movers, standard_mover, "mover"};

dtc_status dtc_default_mover(dtc_mover* mover, size_t size) {
  return give_defaults<Mover>(mover, size, "mover");
}

size_t dtc_standard_mover_count() {
  return movers.count();
}

dtc_status dtc_get_standard_mover(size_t index, dtc_mover* mover, size_t size) {
  return movers.get(index, mover, size);
}

dtc_status dtc_find_standard_mover(const char* name, dtc_mover* mover, size_t size) {
  return movers.find(name, mover, size);
}

dtc_status dtc_validate_mover(const dtc_mover* mover) {
  return guarded([&] { return validate(read<Mover>(mover, "mover")); });
}

dtc_status dtc_metabolic_rate(const dtc_mover* walker, double speed, double slope, double terrain,
                              double* rate) {
  return guarded([&] {
    const auto own = read<Mover>(walker, "walker");
    not_null(rate, "rate");
    // An exertion of nobody checks that the mover is sound, and walks.
    Status status =
        first_failure({exert(own, {}, {}), check_range("speed", speed, 0, 100),
                       check_range("slope", slope, -100, 100), check_range("terrain", terrain, 0, 100)});
    if (status) *rate = metabolic_rate(own, speed, slope, terrain);
    return status;
  });
}

dtc_status dtc_exert(const dtc_mover* walker, const dtc_exertion* exertions, double* fatigues, size_t count) {
  return guarded([&] {
    return exert(read<Mover>(walker, "walker"), borrow<Exertion>(exertions, count, "exertions"),
                 items(fatigues, count, "fatigues"));
  });
}
