#pragma once

#include <exception>
#include <new>

#include "services/base/text.hpp"

namespace dtc {

/// Runs something that returns a `Status` or a `Result`, and lets no exception out.
auto guarded(auto&& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return Error{ErrorCode::internal, "out of memory"};
  } catch (const std::exception& exception) {
    return fail(ErrorCode::internal, {"a fault in the core: ", exception.what()});
  }
}

}  // namespace dtc
