#pragma once

// What DIS leaves out: the running gear of an entity type, and the charge of a munition.

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <dtc/dis/pdu.hpp>
#include <dtc/shape.hpp>

namespace dtc::dis {

/// Kind, domain, country, category, subcategory, specific and extra. What is left out matches anything.
using TypePattern = std::vector<int>;
inline constexpr int any = -1;

/// From text such as "1.1.*.6" or "2:9:225:2:14".
Result<TypePattern> parse_type(std::string_view text);

struct RunningGear {
  std::string name;
  std::vector<TypePattern> types;
  double mass = 0;  ///< kg, shared equally by the wheels or tracks. At zero, it does nothing.
  std::variant<Wheel, Track> shape;
  std::vector<double> axles{0};  ///< m ahead of the entity's origin; for tracks, of their middle.
  double gauge = 0;              ///< m between the middles of the two sides. At zero, an axle has one wheel.
  /// m: the length, width and height of its hull, about the entity's origin. A zero follows from the rest.
  Vec3 hull;
};

struct Munition {
  std::string name;
  std::vector<TypePattern> types;
  double tnt = 0;     ///< kg. At zero, it leaves no crater.
  double height = 0;  ///< m above the ground at which it bursts on impact; negative if it buries itself.
  std::optional<double> delayed_height;  ///< The same, with a delayed contact fuse.
};

/// Typical of each category of land platform, and not of any one vehicle.
std::vector<RunningGear> standard_gear();
/// Round figures for some common shells and bombs of the United States.
std::vector<Munition> standard_munitions();

}  // namespace dtc::dis
