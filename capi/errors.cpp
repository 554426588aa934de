#include "capi/errors.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <exception>
#include <new>

namespace dtc::capi {
namespace {

/// Plain data: it needs no memory when that has run out, and no destructor after the library is unloaded.
struct LastError {
  std::uint64_t count = 0;
  dtc_status status = DTC_OK;
  std::array<char, 1024> message{};
};

thread_local LastError last;

dtc_status keep(dtc_status status, std::string_view message) noexcept {
  const std::size_t length = std::min(message.size(), last.message.size() - 1);
  // A host may hand back the text of dtc_last_error itself.
  std::memmove(last.message.data(), message.data(), length);
  last.message[length] = '\0';
  ++last.count;
  return last.status = status;
}

/// It has no default, so that the compiler names a code that result.h lacks.
constexpr dtc_status status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::invalid_argument:
      return DTC_INVALID_ARGUMENT;
    case ErrorCode::stale_id:
      return DTC_STALE_ID;
    case ErrorCode::limit_exceeded:
      return DTC_LIMIT_EXCEEDED;
    case ErrorCode::command_failed:
      return DTC_COMMAND_FAILED;
    case ErrorCode::pending:
      return DTC_PENDING;
    case ErrorCode::no_ground:
      return DTC_NO_GROUND;
    case ErrorCode::bad_message:
      return DTC_BAD_MESSAGE;
    case ErrorCode::foreign_message:
      return DTC_FOREIGN_MESSAGE;
    case ErrorCode::bad_file:
      return DTC_BAD_FILE;
    case ErrorCode::busy:
      return DTC_BUSY;
    case ErrorCode::internal:
      return DTC_INTERNAL;
    case ErrorCode::unreachable:
      return DTC_UNREACHABLE;
  }
  return DTC_INTERNAL;
}

/// A host may fail with a number of its own.
ErrorCode code_of(dtc_status status) {
  const auto code = static_cast<ErrorCode>(status);
  return status_of(code) == status ? code : ErrorCode::command_failed;
}

}  // namespace

void refuse(std::initializer_list<Words> pieces) {
  throw Refusal{fail(ErrorCode::invalid_argument, pieces)};
}

dtc_status report(const Status& status) {
  return status ? DTC_OK : keep(status_of(status.error().code), status.error().message);
}

dtc_status report_exception() noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return keep(status_of(refusal.error.code), refusal.error.message);
  } catch (const std::bad_alloc&) {
    return keep(DTC_INTERNAL, "out of memory");
  } catch (const std::exception& exception) {
    return keep(DTC_INTERNAL, exception.what());
  } catch (...) {
    return keep(DTC_INTERNAL, "something was thrown that is no std::exception");
  }
}

std::uint64_t failures() {
  return last.count;
}

Status answer_of(dtc_status status, std::uint64_t failures_before) {
  if (status == DTC_OK) return {};
  const ErrorCode code = code_of(status);
  if (last.count != failures_before && last.status == status) return Error{code, last.message.data()};
  if (status == DTC_PENDING) return pending();
  return fail(code, {"it returned status ", status, " without calling dtc_fail"});
}

}  // namespace dtc::capi

const char* dtc_last_error() {
  return dtc::capi::last.message.data();
}

dtc_status dtc_fail(dtc_status status, const char* message) {
  return dtc::capi::keep(status == DTC_OK ? DTC_COMMAND_FAILED : status,
                         message ? message : "no cause was given");
}
