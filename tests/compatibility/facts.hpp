#pragma once

// The values that are written down beside a fixture. A later release may add names, and keeps these.

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <dtc/core.hpp>
#include <dtc/sqlite/bake.hpp>

#include "tests/compatibility/capture.hpp"

namespace dtc::test {

struct Fact {
  std::string value;
  double tolerance = 0;  ///< With none, the text must be the same.
};

using Facts = std::map<std::string, Fact>;

/// A line for each: its name, its value and its tolerance, between tabs.
void write_facts(const std::filesystem::path& path, const Facts& facts);
Facts read_facts(const std::filesystem::path& path);
/// A line for each recorded fact that does not hold.
std::string differences(const Facts& recorded, const Facts& found);

/// The digest, the posts at some places, the features and the snow.
Facts ground_facts(const Core& core);
/// Those, and the weather, the effects and the sea.
Facts all_facts(Core& core);
/// Of ground that is dug anew: only what the orders fix, since a later release may correct the soil's model.
Facts dug_facts(const Core& core);
Facts supply_facts(const sqlite::Supply& supply);
/// What a server's replies and questions hold.
Facts reply_facts(const Capture& conversation);
/// The names of subjects, of the bucket and of its keys.
Facts nats_facts();

}  // namespace dtc::test
