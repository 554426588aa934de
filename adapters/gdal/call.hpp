#pragma once

// Inside this adapter a failure is thrown, and `guarded` turns it into a value at each public function.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "services/base/guard.hpp"

namespace dtc::gdal {

[[noreturn]] void refuse(ErrorCode code, std::initializer_list<Words> pieces);

/// Throws `bad_file`, with the file's name before the cause.
[[noreturn]] void refuse_file(std::string_view file, std::initializer_list<Words> cause);

auto guarded(auto&& work) -> decltype(work()) {
  return guarded_in("the GDAL adapter", work);
}

/// While it lives, GDAL on this thread prints nothing, fetches nothing, and reads files the same way
/// whatever the host has set. Other threads, and later calls, are not affected.
class GdalCall {
 public:
  GdalCall();
  GdalCall(const GdalCall&) = delete;
  GdalCall& operator=(const GdalCall&) = delete;
  ~GdalCall();

  void set_option(const char* key, const char* value);
  /// The first error that GDAL has reported, or nothing.
  const std::string& error() const { return error_; }
  /// The same in brackets, to end a message with.
  std::string detail() const { return error_.empty() ? "" : " (" + error_ + ")"; }

 private:
  std::string error_;
  std::vector<std::pair<const char*, std::optional<std::string>>> former_options_;
};

/// "'a', 'b', 'c'", cut short if there are very many.
std::string listed(const std::vector<std::string>& names);

}  // namespace dtc::gdal
