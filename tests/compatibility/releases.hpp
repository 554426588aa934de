#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <functional>

#include <dtc/dtc.hpp>

#include "tests/compatibility/facts.hpp"
#include "tests/compatibility/world.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {

/// Each folder beside the tests is a release's.
inline void for_each_release(const std::function<void(const std::filesystem::path&)>& check) {
  REQUIRE(std::filesystem::is_directory(DTC_RELEASES "/1.0"));
  for (const auto& entry : std::filesystem::directory_iterator(DTC_RELEASES)) {
    const std::string release = entry.path().filename().string();
    CAPTURE(release);
    if (entry.is_directory() && release.find('.') != std::string::npos) check(entry.path());
  }
}

/// One of today's, whose clock stands where the facts were taken.
inline Core reader(std::uint64_t writer = 99, NetworkRole role = NetworkRole::peer) {
  Core core = must(create_core(fixture_settings(writer, role)));
  must(core.set_command(Clock([](double& time) { time = end_time; })));
  return core;
}

inline void check_facts(const std::filesystem::path& recorded, const Facts& found) {
  CHECK(differences(read_facts(recorded), found) == "");
}

}  // namespace dtc::test
