#include "services/base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <vector>

#include "services/base/plain_text.hpp"

namespace dtc {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

Words::Words(double number) {
  std::array<char, 32> digits{};
  text.assign(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                           std::chars_format::general, 10)
                                 .ptr);
}

Words::Words(Vec2 place) : text("(" + Words(place.x).text + ", " + Words(place.y).text + ")") {}

Error fail(ErrorCode code, std::initializer_list<Words> pieces) {
  Error error{code, {}};
  for (const Words& piece : pieces) error.message += piece.text;
  return error;
}

Status check_range(std::string_view name, double value, double low, double high) {
  if (value >= low && value <= high) return {};
  return fail(ErrorCode::invalid_argument, {name, " is ", value, ", but must be from ", low, " to ", high});
}

Status check_batch(std::size_t count) {
  if (count <= max_batch) return {};
  return fail(ErrorCode::limit_exceeded,
              {"a call has ", count, " items, and may have ", max_batch, ": divide them among several"});
}

Status first_failure(std::initializer_list<Status> statuses) {
  const auto* failed = std::ranges::find_if(statuses, [](const Status& status) { return !status; });
  return failed == statuses.end() ? Status{} : *failed;
}

std::string_view nearest_name(std::string_view word, std::span<const std::string_view> names) {
  constexpr std::size_t longest = 64;  // Keeps the cost bounded, whatever was typed.
  const std::string lower = lower_case(word.substr(0, longest));
  const auto nearest = std::ranges::min_element(
      names, {}, [&](std::string_view name) { return edit_distance(lower, lower_case(name)); });
  return nearest == names.end() ? std::string_view{} : *nearest;
}

}  // namespace dtc
