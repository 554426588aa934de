#include <dtc/mover.hpp>

#include <vector>

#include "services/base/find_named.hpp"
#include "services/base/text.hpp"

namespace dtc {

std::span<const Mover> standard_movers() {
  using enum Gait;
  // Our estimates for each class. After the gait: mass, width, height; contacts and their size; power;
  // speeds; slopes; step, gap, fording, clearance and trunk.
  static const std::vector<Mover> movers{
      {"car", wheels, 2500, 1.9, 1.9, 4, 0.24, 0.25, 70e3, 30, 7, 0.6, 0.3, 0.25, 0.4, 0.5, 0.22, 0.04},
      {"truck", wheels, 14'000, 2.5, 3, 6, 0.38, 0.45, 170e3, 22, 6, 0.6, 0.3, 0.45, 0.6, 0.8, 0.4, 0.08},
      {"wheeled-carrier", wheels, 19'000, 2.8, 2.7, 8, 0.38, 0.5, 220e3, 27, 9, 0.6, 0.3, 0.6, 2, 1.3, 0.45,
       0.12},
      {"tracked-carrier", tracks, 12'000, 2.7, 2.5, 2, 0.38, 2.7, 140e3, 17, 9, 0.6, 0.3, 0.6, 1.7, 1, 0.43,
       0.15},
      {"tank", tracks, 58'000, 3.6, 2.9, 2, 0.63, 4.8, 750e3, 18, 11, 0.6, 0.35, 1.1, 2.8, 1.2, 0.5, 0.3},
      {"soldier", feet, 100, 0.5, 1.8, 1, 0.11, 0.3, 500, 1.7, 1.5, 1, 1, 1.2, 1.2, 1.1, 0.7, 0.02, 20},
      {"boat", afloat, 1500, 2, 1.2, 1, 2, 5, 20e3, 8, 8, 0.01, 0.01, 0.01, 0, 0.5, 0.01, 0}};
  return movers;
}

Result<Mover> standard_mover(std::string_view name) {
  return find_named(standard_movers(), "standard mover", name);
}

Status validate(const Mover& mover) {
  Status status = first_failure(
      {check_range("gait", static_cast<double>(mover.gait), 0, 3), check_range("mass", mover.mass, 0.1, 1e7),
       check_range("width", mover.width, 0.05, 20), check_range("height", mover.height, 0.05, 50),
       check_range("contacts", mover.contacts, 1, 1000),
       check_range("contact_width", mover.contact_width, 0.005, 10),
       check_range("contact_length", mover.contact_length, 0.005, 50),
       check_range("power", mover.power, 1, 1e8), check_range("road_speed", mover.road_speed, 0.01, 200),
       check_range("cross_country_speed", mover.cross_country_speed, 0.01, 200),
       check_range("max_slope", mover.max_slope, 0.01, 10),
       check_range("max_side_slope", mover.max_side_slope, 0.01, 10),
       check_range("step", mover.step, 0.01, 10), check_range("gap", mover.gap, 0, 30),
       check_range("fording", mover.fording, 0, infinity),
       check_range("clearance", mover.clearance, 0.01, 10),
       check_range("push_over", mover.push_over, 0, 20)});
  if (status && mover.gait == Gait::feet) {
    // A walker must be able to move when it is spent.
    status = first_failure({check_range("carried_mass", mover.carried_mass, 0, 0.8 * mover.mass),
                            check_range("sustainable_power", mover.sustainable_power,
                                        1.01 * metabolic_rate(mover, 0, 0, 1), 1e8),
                            check_range("power", mover.power, 1.01 * metabolic_rate(mover, 0, 0, 1), 1e8),
                            check_range("reserve", mover.reserve, 1, 1e12)});
  }
  if (status) return {};
  return fail(status.error().code, {"mover '", mover.name, "': ", status.error().message});
}

}  // namespace dtc
