#include <exception>

#include <dtc/command.hpp>

#include "services/base/text.hpp"

namespace dtc::detail {

Error command_threw(std::string_view name) {
  try {
    throw;
  } catch (const std::exception& exception) {
    return fail(ErrorCode::command_failed, {"the '", name, "' command threw: ", exception.what()});
  } catch (...) {
    return fail(ErrorCode::command_failed,
                {"the '", name, "' command threw something that is no std::exception"});
  }
}

Error command_failed(std::string_view name, const Error& error) {
  // A command that wraps the host's own has nothing to add.
  if (error.message.starts_with("the '")) return error;
  return fail(error.code, {"the '", name, "' command failed: ", error.message});
}

std::shared_ptr<void> share(void* callable, void (*destroy)(void*)) {
  return {callable, destroy};
}

}  // namespace dtc::detail
