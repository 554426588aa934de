#include "adapters/gdal/call.hpp"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <gdal.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "services/base/plain_text.hpp"

namespace dtc::gdal {
namespace {

constexpr auto options = std::to_array<std::pair<const char*, const char*>>({
    {"AAIGRID_DATATYPE", "Float64"},             // Otherwise guessed, and rounded to float32.
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},  // No network file has this name.
    {"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"},    // Otherwise written beside the input.
    {"GDAL_NUM_THREADS", "1"},                   // A worker thread would not have these settings.
    {"GDAL_VRT_ENABLE_PYTHON", "NO"},
    {"GTIFF_IGNORE_READ_ERRORS", "NO"},
    {"GTIFF_POINT_GEO_IGNORE", "NO"},
    {"GTIFF_REPORT_COMPD_CS", "YES"},  // The vertical unit is there.
});

/// libtiff and libjpeg only warn when a file ends within a tag or a picture.
bool tells_of_truncation(std::string_view warning) {
  return warning.find("IO error") != std::string_view::npos ||
         warning.find("Premature end") != std::string_view::npos;
}

void CPL_STDCALL keep_first_error(CPLErr level, CPLErrorNum /*number*/, const char* message) {
  auto& error = *static_cast<std::string*>(CPLGetErrorHandlerUserData());
  if (error.empty() && (level >= CE_Failure || (level == CE_Warning && tells_of_truncation(message)))) {
    error = trimmed(message);
  }
}

CPLHTTPResult* refuse_fetch(const char* url, CSLConstList fetch_options, GDALProgressFunc /*progress*/,
                            void* /*progress_data*/, CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/,
                            void* /*context*/) {
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  if (!CSLFetchNameValue(fetch_options, "CLOSE_PERSISTENT")) {
    result->nStatus = 1;
    CPLError(CE_Failure, CPLE_AppDefined, "it refers to %s, and only local files are read", url);
  }
  return result;
}

}  // namespace

void refuse(ErrorCode code, std::initializer_list<Words> pieces) {
  throw Failure(fail(code, pieces));
}

void refuse_file(std::string_view file, std::initializer_list<Words> cause) {
  refuse(ErrorCode::bad_file, {file, ": ", fail(ErrorCode::bad_file, cause).message});
}

GdalCall::GdalCall() {
  CPLPushErrorHandlerEx(keep_first_error, &error_);
  CPLHTTPPushFetchCallback(refuse_fetch, nullptr);
  static std::once_flag registered;
  std::call_once(registered, GDALAllRegister);
  error_.clear();  // A plug-in that fails to load says nothing about the file.
  for (const auto& [key, value] : options) set_option(key, value);
}

GdalCall::~GdalCall() {
  while (!former_options_.empty()) {
    const auto& [key, value] = former_options_.back();
    CPLSetThreadLocalConfigOption(key, value ? value->c_str() : nullptr);
    former_options_.pop_back();
  }
  CPLHTTPPopFetchCallback();
  CPLPopErrorHandler();
}

void GdalCall::set_option(const char* key, const char* value) {
  const char* former = CPLGetThreadLocalConfigOption(key, nullptr);
  former_options_.emplace_back(key, former ? std::optional<std::string>(former) : std::nullopt);
  CPLSetThreadLocalConfigOption(key, value);
}

std::string listed(const std::vector<std::string>& names) {
  const std::size_t shown = std::min<std::size_t>(names.size(), 40);
  std::string list;
  for (std::size_t i = 0; i < shown; ++i) list += (i == 0 ? "'" : ", '") + names[i] + "'";
  return shown == names.size() ? list : list + " and " + std::to_string(names.size() - shown) + " more";
}

}  // namespace dtc::gdal
