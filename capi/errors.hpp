#pragma once

// How errors cross between C and C++, both ways.

#include <cstdint>
#include <type_traits>

#include <dtc/dtc.h>

#include "services/base/text.hpp"

namespace dtc::capi {

/// Thrown at an argument that makes no sense, and caught by `guarded`.
struct Refusal {
  Error error;
};

[[noreturn]] void refuse(std::initializer_list<Words> pieces);

/// Keeps a failure's message for `dtc_last_error`.
dtc_status report(const Status& status);
/// The same for the exception that is being handled.
dtc_status report_exception() noexcept;

/// The body of a C function: runs work that returns a `Status` or nothing, and lets no exception out.
dtc_status guarded(auto&& work) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      return DTC_OK;
    } else {
      return report(work());
    }
  } catch (...) {
    return report_exception();
  }
}

/// How often this thread has reported a failure.
std::uint64_t failures();
/// What a host's function returned. It gets the last message if that is of this status, and is newer than
/// `failures_before`.
Status answer_of(dtc_status status, std::uint64_t failures_before);

/// A host's function with its context.
template <class Function>
struct Host {
  Function function;
  void* context;

  Status operator()(auto... arguments) const {
    const std::uint64_t before = failures();
    return answer_of(function(context, arguments...), before);
  }
};

template <class Function>
Host(Function, void*) -> Host<Function>;

}  // namespace dtc::capi
