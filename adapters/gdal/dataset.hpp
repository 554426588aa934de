#pragma once

#include <gdal.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "adapters/gdal/locate.hpp"

namespace dtc::gdal {

struct CloseDataset {
  void operator()(GDALDatasetH dataset) const;
};
using Dataset = std::unique_ptr<void, CloseDataset>;

/// Opens only formats that are local, and whose truncation GDAL notices.
Dataset open_raster(const Source& source);

/// Nothing, if the file is of no vector format or has no layers.
Dataset open_vectors(const Source& source);

/// For a file that no driver takes: it is none of these formats, or it is text that GDAL cannot read.
[[noreturn]] void refuse_format(const Source& source, std::string_view formats);

/// Refuses a map's text that is in a code page, since it would match no setting.
void check_encoding(const std::string& text, std::string_view label);

/// Refuses a map with too many objects to hold. `advice` says how to have fewer.
void check_object_count(std::int64_t count, std::string_view label, std::string_view advice);

/// The addresses of the rasters within a file.
std::vector<std::string> subdatasets_of(GDALDatasetH dataset);

/// The place in `names` that a setting picks, by name or by number from one. One name alone needs no setting.
/// `things` says what they are, in the plural, and `key` is the setting's name.
std::size_t choose(const std::vector<std::string>& names, std::string_view setting, std::string_view label,
                   std::string_view things, std::string_view key);

}  // namespace dtc::gdal
