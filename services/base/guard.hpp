#pragma once

#include <exception>
#include <new>
#include <utility>

#include "services/base/text.hpp"

namespace dtc {

/// An error on its way out to a guard, in the adapters that throw them.
struct Failure : std::exception {
  explicit Failure(Error cause) : error(std::move(cause)) {}
  const char* what() const noexcept override { return error.message.c_str(); }
  Error error;
};

/// Throws the error, if there is one.
inline void require(const Status& status) {
  if (!status) throw Failure(status.error());
}

/// Runs something that returns a `Status` or a `Result`, and lets no exception out. `part` gets the blame.
auto guarded_in(const char* part, auto&& work) -> decltype(work()) {
  try {
    return work();
  } catch (const Failure& failure) {
    return failure.error;
  } catch (const std::bad_alloc&) {
    return Error{ErrorCode::internal, "out of memory"};
  } catch (const std::exception& exception) {
    return fail(ErrorCode::internal, {"a fault in ", part, ": ", exception.what()});
  }
}

auto guarded(auto&& work) -> decltype(work()) {
  return guarded_in("the core", work);
}

}  // namespace dtc
