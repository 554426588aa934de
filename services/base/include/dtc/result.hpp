#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace dtc {

enum class ErrorCode : std::uint8_t {
  invalid_argument = 1,  ///< A value or setting makes no sense.
  stale_id,              ///< The thing was removed, or never existed.
  limit_exceeded,        ///< Input is past a stated limit.
  command_failed,        ///< A command threw, or gave an answer that makes no sense.
  pending,               ///< Not known yet: ask again later.
  no_ground,             ///< The place is a void, or outside the terrain.
  bad_message,           ///< A message is damaged.
  foreign_message,       ///< A message is sound, but of another exercise, terrain or version.
  bad_file,              ///< A file is missing, damaged, foreign or ambiguous.
  busy,                  ///< The same call is already running.
  internal,              ///< Memory ran out, or the core is at fault.
  unreachable,           ///< A server did not answer in time, or refused us.
};

struct Error {
  ErrorCode code = ErrorCode::internal;
  std::string message;  ///< Names the cause and, where there is one, the setting to change.
};

/// Success, or an error. True on success.
class [[nodiscard]] Status {
 public:
  Status() = default;
  Status(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  /// Whether this failed with the given code.
  bool is(ErrorCode code) const { return error_ && error_->code == code; }
  /// Only for a status that failed.
  const Error& error() const { return *error_; }

 private:
  std::optional<Error> error_;
};

/// A value, or the error that took its place. True when there is a value.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : status_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  bool is(ErrorCode code) const { return status_.is(code); }
  const Status& status() const { return status_; }
  /// Only for a result without a value.
  const Error& error() const { return status_.error(); }

  /// Only for a result with a value.
  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T operator*() && { return *std::move(value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }

 private:
  std::optional<T> value_;
  Status status_;
};

/// What a supply command returns when it will answer later. The core asks again.
inline Status pending() {
  return Error{ErrorCode::pending, "pending"};
}

}  // namespace dtc
