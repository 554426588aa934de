#include "adapters/gdal/dataset.hpp"

#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <cpl_string.h>

#include <array>
#include <set>
#include <utility>

#include "adapters/gdal/ascii_grid.hpp"
#include "adapters/gdal/call.hpp"
#include "services/base/plain_text.hpp"

namespace dtc::gdal {
namespace {

constexpr auto raster_drivers = std::to_array<const char*>(
    {"GTiff", "DTED", "SRTMHGT", "USGSDEM", "AAIGrid", "VRT", "GPKG", "PNG", "JPEG", nullptr});
constexpr auto vector_drivers = std::to_array<const char*>({"ESRI Shapefile", "GPKG", "GeoJSON", nullptr});

std::string_view driver_of(const std::string& address, unsigned kind, const char* const* drivers) {
  GDALDriverH driver = GDALIdentifyDriverEx(address.c_str(), kind, drivers, nullptr);
  return driver ? GDALGetDriverShortName(driver) : "";
}

bool is_local(std::string_view address) {
  while (address.starts_with("/vsizip/") || address.starts_with("/vsigzip/") || address.starts_with('{')) {
    address.remove_prefix(address.starts_with('{') ? 1 : address.find('/', 1) + 1);
  }
  return !address.starts_with("/vsi") && !address.starts_with("vsi") &&
         address.find("://") == std::string::npos;
}

/// The files that a VRT names.
std::vector<std::string> vrt_sources(const std::string& address, const std::string& label) {
  const GdalCall call;
  const CPLXMLTreeCloser tree(CPLParseXMLFile(address.c_str()));
  if (!tree) refuse_file(label, {"the VRT is truncated or damaged", call.detail()});
  const std::string folder = CPLGetPath(address.c_str());
  std::vector<std::string> sources;
  for (std::vector<const CPLXMLNode*> nodes{tree.get()}; !nodes.empty();) {
    const CPLXMLNode* node = nodes.back();
    nodes.pop_back();
    if (node->psNext) nodes.push_back(node->psNext);
    if (node->psChild) nodes.push_back(node->psChild);
    const std::string tag = lower_case(node->pszValue);
    if (node->eType == CXT_Text || (tag != "sourcefilename" && tag != "sourcedataset")) continue;
    const char* name = CPLGetXMLValue(node, nullptr, "");
    if (!is_local(name)) refuse_file(label, {"it refers to ", name, ", and only local files are read"});
    const bool relative = std::string_view(CPLGetXMLValue(node, "relativeToVRT", "0")) != "0";
    sources.emplace_back(relative ? CPLProjectRelativeFilename(folder.c_str(), name) : name);
  }
  return sources;
}

/// GDAL opens a VRT's sources late and with any driver, so they are held to our rules beforehand.
void check_vrt(const Source& vrt) {
  std::set<std::string> seen;
  for (std::vector<std::string> waiting{vrt.address}; !waiting.empty();) {
    const std::string address = std::move(waiting.back());
    waiting.pop_back();
    for (const std::string& source : vrt_sources(address, vrt.label)) {
      if (!seen.insert(source).second) continue;
      VSIStatBufL status;
      if (VSIStatL(source.c_str(), &status) != 0)
        refuse_file(vrt.label, {"its source ", source, " is missing"});
      const std::string_view driver = driver_of(source, GDAL_OF_RASTER, raster_drivers.data());
      if (driver.empty()) refuse_file(vrt.label, {"its source ", source, " is of no known format"});
      if (driver == "VRT") waiting.push_back(source);
      if (driver == "AAIGrid" && checked_source({source, source}).view) {
        refuse_file(vrt.label, {"GDAL would misread its source ", source, ": name the grids themselves"});
      }
    }
  }
}

}  // namespace

void CloseDataset::operator()(GDALDatasetH dataset) const {
  CPLPushErrorHandler(CPLQuietErrorHandler);
  GDALClose(dataset);
  CPLPopErrorHandler();
}

Dataset open_raster(const Source& source) {
  const GdalCall call;
  const std::string_view driver = driver_of(source.address, GDAL_OF_RASTER, raster_drivers.data());
  if (driver == "VRT") check_vrt(source);
  Dataset dataset(
      GDALOpenEx(source.address.c_str(), GDAL_OF_RASTER, raster_drivers.data(), nullptr, nullptr));
  if (dataset && call.error().empty()) return dataset;
  if (driver.empty()) {
    refuse_format(
        source,
        "GeoTIFF, DTED, SRTM, USGS DEM, ASCII grid, VRT or GeoPackage raster; gdal_translate converts "
        "other formats" +
            call.detail());
  }
  refuse_file(source.label,
              {"the ", driver, " file, or a .prj beside it, is truncated or damaged", call.detail()});
}

Dataset open_vectors(const Source& source) {
  const GdalCall call;
  const std::string_view driver = driver_of(source.address, GDAL_OF_VECTOR, vector_drivers.data());
  if (driver.empty()) return {};
  const std::array<const char*, 2> options{driver == "GeoJSON" ? "NATIVE_DATA=YES" : nullptr, nullptr};
  Dataset dataset(
      GDALOpenEx(source.address.c_str(), GDAL_OF_VECTOR, vector_drivers.data(), options.data(), nullptr));
  if (!call.error().empty() || (!dataset && driver != "GPKG")) {
    refuse_file(source.label, {"the ", driver, " file is truncated or damaged", call.detail()});
  }
  if (dataset && GDALDatasetGetLayerCount(dataset.get()) == 0) return {};
  return dataset;
}

void refuse_format(const Source& source, std::string_view formats) {
  const std::string start = start_of(source.address, 32);
  // A raster with no header may start with anything, so the words must be those of a grid, JSON or XML.
  if (const Result<std::string> text = plain_text(start); text && is_utf16(start)) {
    const std::string words = lower_case(trimmed(*text));
    if (words.starts_with("ncols") || words.starts_with("nrows") || words.find_first_of("{<") == 0)
      refuse_file(source.label, {"the file is in UTF-16: save it as UTF-8"});
  }
  refuse_file(source.label, {"the file is truncated, or is no ", formats});
}

void check_encoding(const std::string& text, std::string_view label) {
  if (CPLIsUTF8(text.c_str(), -1) != 0) return;
  const std::unique_ptr<char, void (*)(void*)> shown(CPLForceToASCII(text.c_str(), -1, '?'), VSIFree);
  refuse_file(label,
              {"'", shown.get(), "' is not in UTF-8: save the map so, or name a shapefile's encoding in ",
               "a .cpg file"});
}

void check_object_count(std::int64_t count, std::string_view label, std::string_view advice) {
  if (std::cmp_greater(count, max_batch)) {
    refuse(ErrorCode::limit_exceeded, {label, ": the map has over ", max_batch, " objects: ", advice});
  }
}

std::vector<std::string> subdatasets_of(GDALDatasetH dataset) {
  std::vector<std::string> addresses;
  CSLConstList items = GDALGetMetadata(dataset, "SUBDATASETS");
  while (const char* address = CSLFetchNameValue(
             items, ("SUBDATASET_" + std::to_string(addresses.size() + 1) + "_NAME").c_str())) {
    addresses.emplace_back(address);
  }
  return addresses;
}

std::size_t choose(const std::vector<std::string>& names, std::string_view setting, std::string_view label,
                   std::string_view things, std::string_view key) {
  if (names.empty()) refuse_file(label, {"it has no ", things});
  if (setting.empty()) {
    if (names.size() == 1) return 0;
    refuse_file(label, {"it has ", names.size(), " ", things, ": set ", key, " to one of ", listed(names)});
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (lower_case(names[i]) == lower_case(setting)) return i;
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (std::to_string(i + 1) == setting) return i;
  }
  refuse_file(label, {key, " is '", setting, "', but its ", things, " are ", listed(names)});
}

}  // namespace dtc::gdal
