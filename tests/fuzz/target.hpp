#pragma once

// A reader of bytes from outside, as libFuzzer runs it, and a quick test too.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <dtc/result.hpp>

namespace dtc::test {

using Mutate = std::function<void(std::string&)>;

struct FuzzTarget {
  /// Sound inputs to start from, so that no corpus is needed.
  std::vector<std::string> seeds;
  /// Returns how much of the input was taken. It throws if that broke a promise of the reader's.
  std::size_t (*feed)(std::string_view input) = nullptr;
  /// The quick test's number of inputs, and the most places at which it damages each.
  unsigned rounds = 2000;
  unsigned wounds = 3;
  /// Joins several inputs into one.
  std::string_view separator = "\n";
  /// Changes an inner part of an input, and keeps the lengths around it right. It may do nothing.
  void (*mutate_part)(std::string& input, std::size_t choice, const Mutate& mutate) = nullptr;
};

/// Each NAME_target.cpp defines it, for programs of its own.
FuzzTarget fuzz_target();

/// For inputs that are messages.
inline constexpr std::string_view message_separator = "\xfe\xed\xfa\xce";

/// The first so many of those in an input.
inline std::vector<std::string_view> messages_in(std::string_view input, std::size_t most) {
  std::vector<std::string_view> messages;
  while (messages.size() < most && !input.empty()) {
    const std::size_t size = messages.emplace_back(input.substr(0, input.find(message_separator))).size();
    input.remove_prefix(std::min(size + message_separator.size(), input.size()));
  }
  return messages;
}

inline void expect(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

inline void expect(const Status& status) {
  if (!status) throw std::runtime_error(status.error().message);
}

/// A refusal is fine, but not a fault of our own.
inline bool accepted(const Status& status) {
  if (status.is(ErrorCode::internal)) expect(status);
  return static_cast<bool>(status);
}

}  // namespace dtc::test
