#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <ostream>
#include <string>
#include <string_view>

#include <dtc/result.hpp>

namespace dtc::test {

/// The error's message, or "ok".
std::string outcome(const auto& result) {
  return result ? "ok" : result.error().message;
}

/// Ends the test case, with the message, unless the call succeeded.
inline void must(const Status& status) {
  REQUIRE(outcome(status) == "ok");
}

template <class T>
T must(Result<T> result) {
  REQUIRE(outcome(result) == "ok");
  return *std::move(result);
}

/// Checks that the call failed with this code, and that its message holds these words.
void check_error(const auto& result, ErrorCode code, std::string_view words) {
  INFO("expected an error with '", words, "', and got: ", outcome(result));
  CHECK(result.is(code));
  CHECK(outcome(result).find(words) != std::string::npos);
}

/// For `CHECK(value == near(expected, tolerance))`, with an absolute tolerance.
struct Near {
  double expected;
  double tolerance;
  friend bool operator==(double value, const Near& near) {
    return std::abs(value - near.expected) <= near.tolerance;
  }
  friend std::ostream& operator<<(std::ostream& out, const Near& near) {
    return out << near.expected << " +- " << near.tolerance;
  }
};

inline Near near(double expected, double tolerance) {
  return {expected, tolerance};
}

/// The same, with the tolerance as a percentage.
inline Near within_percent(double expected, double percent) {
  return {expected, std::abs(expected) * percent / 100};
}

}  // namespace dtc::test
