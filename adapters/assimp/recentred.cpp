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

std::string_view take_word(std::string_view& text) {
  const auto blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  const std::string_view word(text.begin(), std::ranges::find_if(text, blank));
  text.remove_prefix(word.size());
  return word;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(),
                              std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }));
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::optional<double> number_in(std::string_view word) {
  std::string digits(word.substr(word.starts_with('+') ? 1 : 0));
  std::ranges::replace(digits, ',', '.');
  const char* end = digits.data() + digits.size();
  double number = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, number);
  return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

void append_number(std::string& text, double number) {
  std::array<char, 32> digits{};
  // Few enough digits for Assimp's parser, and enough for a float32 and for any index.
  char* end =
      std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::general, 12).ptr;
  text.append(" ").append(digits.data(), end);
}

}  // namespace dtc::assimp
