#pragma once

// For a host that prefers exceptions. Nothing else throws.

#include <stdexcept>
#include <utility>

#include <dtc/result.hpp>

namespace dtc {

class Exception : public std::runtime_error {
 public:
  explicit Exception(const Error& error) : std::runtime_error(error.message), code_(error.code) {}

  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

inline void or_throw(const Status& status) {
  if (!status) throw Exception(status.error());
}

template <class T>
T or_throw(Result<T> result) {
  or_throw(result.status());
  return *std::move(result);
}

}  // namespace dtc
