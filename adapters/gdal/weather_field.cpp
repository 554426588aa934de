#include "adapters/gdal/weather_field.hpp"

#include <array>

#include "adapters/gdal/call.hpp"

namespace dtc::gdal {

Dataset open_weather(const Source& source) {
  GdalCall call;
  call.set_option("GDAL_PAM_ENABLED", "NO");
  const bool netcdf = source.address.starts_with("NETCDF:");
  const std::array<const char*, 2> drivers{netcdf ? "netCDF" : "GRIB", nullptr};
  if (!GDALGetDriverByName(drivers[0]))
    refuse_file(source.label, {"this GDAL was built without its ", drivers[0], " driver"});
  const std::array<const char*, 2> options{netcdf ? nullptr : "USE_IDX=NO", nullptr};
  Dataset dataset(
      GDALOpenEx(source.address.c_str(), GDAL_OF_RASTER, drivers.data(), options.data(), nullptr));
  if (!dataset) {
    refuse_file(source.label,
                {"the ", drivers[0], " file is damaged, or has no grid that GDAL reads", call.detail()});
  }
  return dataset;
}

FileBytes::FileBytes(const Source& source)
    : file_(VSIFOpenL(source.address.c_str(), "rb"), VSIFCloseL), label_(source.label) {
  if (!file_ || VSIFSeekL(file_.get(), 0, SEEK_END) != 0) refuse_as_damaged();
  size_ = VSIFTellL(file_.get());
}

std::string FileBytes::text(std::uint64_t offset, std::size_t count) const {
  if (offset >= size_ || VSIFSeekL(file_.get(), offset, SEEK_SET) != 0) return {};
  std::string bytes(count, '\0');
  bytes.resize(VSIFReadL(bytes.data(), 1, count, file_.get()));
  return bytes;
}

std::uint64_t FileBytes::number(std::uint64_t offset, std::size_t count) const {
  const std::string bytes = text(offset, count);
  if (bytes.size() < count) refuse_as_damaged();
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8U | static_cast<unsigned char>(byte);
  return value;
}

void FileBytes::refuse_as_damaged() const {
  refuse_file(label_, {"the file is truncated or damaged"});
}

}  // namespace dtc::gdal
