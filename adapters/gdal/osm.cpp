#include "adapters/gdal/osm.hpp"

#include <cpl_vsi.h>

#include <array>
#include <set>

namespace dtc::gdal {
namespace {

/// In place of the osmconf.ini that is installed, which drops tags and which a user may have edited.
std::string configuration(std::span<const FeatureRule> rules) {
  std::set<std::string> keys{"building"};
  for (const FeatureRule& rule : rules) {
    if (rule.like.form != FeatureForm::area) continue;
    for (const auto& tag : rule.tags) keys.insert(tag.first);
  }
  std::string text = "closed_ways_are_polygons=";
  for (const std::string& key : keys) text += key + ",";
  text.back() = '\n';
  for (const char* layer : {"points", "lines", "multipolygons", "multilinestrings", "other_relations"}) {
    text.append("[").append(layer).append("]\nosm_id=yes\nall_tags=yes\n");
  }
  return text;
}

}  // namespace

Dataset open_osm(const Source& source, std::span<const FeatureRule> rules, GdalCall& call) {
  constexpr std::array<const char*, 2> drivers{"OSM", nullptr};
  if (!GDALIdentifyDriverEx(source.address.c_str(), GDAL_OF_VECTOR, drivers.data(), nullptr)) return {};
  // A large file's nodes spill to disk, and by default into the working folder.
  call.set_option("CPL_TMPDIR", std::filesystem::temp_directory_path().string().c_str());

  std::string text = configuration(rules);
  const std::string name = "/vsimem/dtc-osm-" + std::to_string(reinterpret_cast<std::uintptr_t>(&text));
  const std::string option = "CONFIG_FILE=" + name;
  // GDAL's own index needs rising ids, which an editor's files do not have.
  const std::array<const char*, 3> options{option.c_str(), "USE_CUSTOM_INDEXING=NO", nullptr};
  VSIFCloseL(VSIFileFromMemBuffer(name.c_str(), reinterpret_cast<GByte*>(text.data()), text.size(), FALSE));
  Dataset dataset(
      GDALOpenEx(source.address.c_str(), GDAL_OF_VECTOR, drivers.data(), options.data(), nullptr));
  VSIUnlink(name.c_str());
  if (!dataset) refuse_file(source.label, {"the OSM file is truncated or damaged", call.detail()});
  return dataset;
}

}  // namespace dtc::gdal
