#pragma once

// Assimp reads positions as float32, which has steps of half a metre at a UTM northing, and it reads many
// truncated files without complaint. So a file is checked, and moved to its centre, before Assimp sees it.
// Errors here give the cause alone; the caller adds the file's name.

#include <map>
#include <span>
#include <string>
#include <string_view>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

namespace dtc::assimp {

/// A file with the same mesh, less `offset`.
struct Recentred {
  std::string bytes;
  Vec3 offset;
  double rounding = 0;  ///< The most that float32 will still move a coordinate.
};

Result<Recentred> recentre_obj(std::string_view bytes);
Result<Recentred> recentre_ply(std::string_view bytes);

/// The numbers in a glTF or GLB file's node transforms, by the float32 that Assimp makes of each.
Result<std::map<float, double>> gltf_transform_numbers(std::string_view bytes);

/// Chooses the offset for these positions, and leaves the bytes empty.
Recentred centred_on(std::span<const Vec3> positions);

/// Appends a space and the number.
void append_number(std::string& text, double number);

}  // namespace dtc::assimp
