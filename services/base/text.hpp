#pragma once

#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

namespace dtc {

/// A piece of a message: words, a number or a place. Numbers ignore the host's locale.
struct Words {
  Words(const char* words) : text(words) {}
  Words(std::string_view words) : text(words) {}
  Words(std::string words) : text(std::move(words)) {}
  Words(std::integral auto number) : text(std::to_string(number)) {}
  Words(double number);
  Words(Vec2 place);
  std::string text;
};

/// An error whose message is the pieces, end to end.
Error fail(ErrorCode code, std::initializer_list<Words> pieces);

/// The error of a query that has no answer.
inline Error no_ground() {
  return {ErrorCode::no_ground, "there is no ground at that place: it is a void, or outside the terrain"};
}

/// Fails, naming the value, unless it lies from `low` to `high`. NaN fails.
Status check_range(std::string_view name, double value, double low, double high);

/// Places, lines, triangles, features or reports in one call.
inline constexpr std::size_t max_batch = std::size_t{1} << 24U;

Status check_batch(std::size_t count);

/// Also fails unless a batch of so many `items` has room for as many answers.
inline Status check_room(std::size_t count, std::string_view items, std::size_t room) {
  if (count == room) return check_batch(count);
  return fail(ErrorCode::invalid_argument,
              {"there are ", count, " ", items, ", and room for ", room, " answers"});
}

/// The first of these that failed, if any.
Status first_failure(std::initializer_list<Status> statuses);

/// The name that is the fewest edits from `word`, ignoring case; empty if there are no names.
std::string_view nearest_name(std::string_view word, std::span<const std::string_view> names);

}  // namespace dtc
