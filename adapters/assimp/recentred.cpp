#include "adapters/assimp/recentred.hpp"

#include <charconv>

#include "services/base/vector_math.hpp"

namespace dtc::assimp {

Recentred centred_on(std::span<const Vec3> positions) {
  Recentred result;
  if (positions.empty()) return result;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const auto [low, high] = std::ranges::minmax(positions, {}, axis);
    result.offset.*axis = std::round((low.*axis + high.*axis) / 2);
    for (const Vec3& position : positions) {
      const double moved = position.*axis - result.offset.*axis;
      result.rounding =
          std::max(result.rounding, std::abs(moved - static_cast<double>(static_cast<float>(moved))));
    }
  }
  return result;
}

void append_number(std::string& text, double number) {
  std::array<char, 32> digits{};
  // Few enough digits for Assimp's parser, and enough for a float32 and for any index.
  char* end =
      std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::general, 12).ptr;
  text.append(" ").append(digits.data(), end);
}

}  // namespace dtc::assimp
