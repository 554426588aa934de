#pragma once

#include <dtc/command.hpp>

namespace dtc {

/// Collects the errors of work that goes on after one: logs each, and keeps the first.
class FirstError {
 public:
  explicit FirstError(Log log = {}) : log_(std::move(log)) {}

  /// Returns whether the status was a success.
  bool note(const Status& status) {
    if (status) return true;
    if (first_) first_ = status;
    if (Status logged = log_(Severity::error, status.error().message); !logged) log_ = {};
    return false;
  }

  /// For what the host should know of, and need not stop for.
  void warn(std::string_view text) {
    if (Status logged = log_(Severity::warning, text); !logged) log_ = {};
  }

  const Status& status() const { return first_; }

 private:
  Log log_;
  Status first_;
};

}  // namespace dtc
