#include "services/base/numerals.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace dtc {
namespace {

constexpr std::string_view figures = "0123456789";

/// Whether this is a whole number in groups of three, such as -12,345.
bool is_grouped(std::string_view digits, char mark) {
  if (digits.starts_with('-')) digits.remove_prefix(1);
  const std::size_t head = digits.find_first_not_of(figures);
  if (head < 1 || head > 3 || digits[0] == '0' || (digits.size() - head) % 4 != 0) return false;
  for (std::size_t i = head; i < digits.size(); ++i) {
    if ((i - head) % 4 == 0 ? digits[i] != mark : figures.find(digits[i]) == std::string_view::npos)
      return false;
  }
  return true;
}

char other_mark(char mark) {
  return mark == '.' ? ',' : '.';
}

}  // namespace

std::optional<double> parse_decimal(std::string_view word) {
  if (word.find(',') == std::string_view::npos) return parse_number(word);
  std::string digits(word);
  std::ranges::replace(digits, ',', '.');
  return parse_number(digits);
}

std::optional<char> decimal_mark(std::string_view digits) {
  const std::size_t last = digits.find_last_of(".,");
  if (last == std::string_view::npos) return std::nullopt;
  const char mark = digits[last];
  if (!is_grouped(digits, mark)) return mark;
  return digits.find(mark) < last ? std::optional(other_mark(mark)) : std::nullopt;
}

std::optional<double> parse_grouped(std::string_view digits, char mark) {
  const std::string_view whole = digits.substr(0, digits.find(mark));
  std::string plain(whole);
  for (const char grouping : {other_mark(mark), ' ', '\''}) {
    if (is_grouped(whole, grouping)) std::erase(plain, grouping);
  }
  if (plain.find('.') != std::string::npos) return std::nullopt;
  if (whole.size() < digits.size()) plain.append(".").append(digits.substr(whole.size() + 1));
  const std::optional<double> number = parse_number(plain);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace dtc
