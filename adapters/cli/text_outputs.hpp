#pragma once

#include <filesystem>
#include <fstream>
#include <span>
#include <string_view>

#include "adapters/scenario/actor.hpp"

namespace dtc::cli {

Status write_text(const std::filesystem::path& path, std::string_view text);

/// Wavefront OBJ with shared vertices, whose coordinates read back to the same bits.
Status write_obj(const std::filesystem::path& path, std::span<const Triangle> triangles);

/// modifiers.csv, which is written as the run goes.
class ModifierTable {
 public:
  ModifierTable(std::filesystem::path path, std::span<const Soil> soils);

  Status add(double time, std::span<const scenario::Reading> readings);
  Status close();

 private:
  std::filesystem::path path_;
  std::ofstream file_;
  std::span<const Soil> soils_;
};

}  // namespace dtc::cli
