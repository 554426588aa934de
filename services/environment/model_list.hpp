#pragma once

#include <span>

#include <dtc/environment_model.hpp>

namespace dtc::environment {

Status validate(const ModelControls& controls);
Status validate(const EnvironmentModel& model);

/// The models that a text names, with its controls in place of their own.
Result<std::vector<EnvironmentModel>> read_model_list(std::string_view text,
                                                      std::span<const EnvironmentModel> known);

Error unknown_model(std::string_view name, std::span<const std::string_view> names);

}  // namespace dtc::environment
