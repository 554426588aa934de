#include "adapters/gdal/crs.hpp"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <ogr_srs_api.h>
#include <proj.h>

#include "adapters/gdal/call.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::gdal {
namespace {

using Handle = std::unique_ptr<void, void (*)(OGRSpatialReferenceH)>;

constexpr std::size_t max_prj_size = 65'536;  // Bytes that are read.

Handle owned(OGRSpatialReferenceH handle) {
  return {handle, OSRRelease};
}

/// Longitude before latitude, and easting before northing, as files have them.
Handle new_handle(const std::string& definition = {}) {
  Handle handle = owned(OSRNewSpatialReference(nullptr));
  OSRSetAxisMappingStrategy(handle.get(), OAMS_TRADITIONAL_GIS_ORDER);
  if (!definition.empty() && OSRSetFromUserInput(handle.get(), definition.c_str()) != OGRERR_NONE)
    handle.reset();
  return handle;
}

std::string wkt_of(OGRSpatialReferenceH handle) {
  constexpr auto options = std::to_array<const char*>({"FORMAT=WKT2_2019", nullptr});
  char* text = nullptr;
  OSRExportToWktEx(handle, &text, options.data());
  const std::unique_ptr<char, void (*)(void*)> owner(text, VSIFree);
  return text ? text : "";
}

std::array<int, 2> axes_of(OGRSpatialReferenceH handle) {
  int count = 0;
  const int* axes = OSRGetDataAxisToSRSAxisMapping(handle, &count);
  if (count >= 2 && std::abs(axes[0]) + std::abs(axes[1]) == 3) return {axes[0], axes[1]};
  return {1, 2};
}

Vec2 direction_of(OGRSpatialReferenceH handle, int axis) {
  OGRAxisOrientation orientation = OAO_Other;
  OSRGetAxis(handle, nullptr, std::abs(axis) - 1, &orientation);
  const double sign = axis < 0 ? -1 : 1;
  if (orientation == OAO_East || orientation == OAO_West) return {orientation == OAO_East ? sign : -sign, 0};
  if (orientation == OAO_North || orientation == OAO_South)
    return {0, orientation == OAO_North ? sign : -sign};
  return {};
}

/// GDAL makes an engineering system of a GeoTIFF's keys that it cannot follow, but keeps their EPSG code.
/// This gives the projection of that code; in any other case, nothing.
Handle registered_form(OGRSpatialReferenceH handle) {
  const char* authority = OSRGetAuthorityName(handle, nullptr);
  const char* code = OSRGetAuthorityCode(handle, nullptr);
  if (OSRIsLocal(handle) != 0 && authority && code && std::string_view(authority) == "EPSG") {
    Handle known = new_handle(std::string("EPSG:") + code);
    if (known && OSRIsProjected(known.get()) != 0) return known;
  }
  return owned(nullptr);
}

std::optional<std::string> prj_beside(std::string address) {
  constexpr std::string_view gzip = "/vsigzip/";
  if (address.starts_with(gzip)) address.erase(0, gzip.size());
  if (lower_case(address).ends_with(".gz")) address.resize(address.size() - 3);
  for (const char* extension : {"prj", "PRJ"}) {
    std::string prj = CPLResetExtension(address.c_str(), extension);
    if (VSIStatBufL status; VSIStatL(prj.c_str(), &status) == 0) return prj;
  }
  return std::nullopt;
}

}  // namespace

Crs crs_from_handle(void* handle, std::string_view label) {
  Crs crs;
  if (!handle) return crs;
  const GdalCall call;
  Handle copy = owned(OSRClone(handle));
  OGRSpatialReferenceH srs = copy.get();
  if (OSRIsCompound(srs) != 0) {
    crs.vertical_unit = OSRGetTargetLinearUnits(srs, "VERT_CS", nullptr);
    OGRAxisOrientation vertical = OAO_Up;
    OSRGetAxis(srs, nullptr, 2, &vertical);
    crs.depths = vertical == OAO_Down;
  }
  crs.axes = axes_of(srs);
  if (OSRGetAxesCount(srs) > 2) OSRDemoteTo2D(srs, nullptr);
  if (Handle known = registered_form(srs)) {
    copy = std::move(known);
    srs = copy.get();
    crs.axes = axes_of(srs);
  }

  if (OSRIsGeographic(srs) != 0) {
    crs.kind = Crs::Kind::geographic;
    crs.unit = OSRGetAngularUnits(srs, nullptr) / radians(1);
    if (std::abs(crs.unit - 1) < 1e-9) crs.unit = 1;  // WKT rounds the degree.
  } else if (OSRIsProjected(srs) != 0 || OSRIsLocal(srs) != 0) {
    crs.kind = OSRIsProjected(srs) != 0 ? Crs::Kind::projected : Crs::Kind::engineering;
    crs.unit = OSRGetLinearUnits(srs, nullptr);
  } else {
    refuse_file(label, {"the coordinate system is neither geographic, projected nor local"});
  }
  if (!std::isfinite(crs.unit) || crs.unit <= 0)
    refuse_file(label, {"the coordinate system has no sound unit"});
  const Vec2 x = direction_of(srs, crs.axes[0]);
  const Vec2 y = direction_of(srs, crs.axes[1]);
  // On a polar grid both axes are said to point south, or north.
  if (cross(x, y) != 0) {
    crs.x_direction = x;
    crs.y_direction = y;
  }
  crs.wkt = wkt_of(srs);
  return crs;
}

Crs crs_from_setting(const std::string& text, std::string_view key) {
  const GdalCall call;
  const std::string definition(trimmed(text));
  // GDAL would take anything else for the name of a file to fetch.
  const bool literal = !definition.empty() && definition.find("/vsi") == std::string::npos;
  const Handle handle = literal ? new_handle(definition) : owned(nullptr);
  if (!handle) {
    refuse(ErrorCode::invalid_argument,
           {key, " is '", text, "', which is no known coordinate system: give a ",
            "code such as EPSG:4326, WKT or a PROJ string", call.detail()});
  }
  return crs_from_handle(handle.get(), key);
}

Crs crs_of_file(void* handle, const Source& source) {
  if (handle) return crs_from_handle(handle, source.label);
  const GdalCall call;
  const std::optional<std::string> prj = prj_beside(source.address);
  if (!prj) return {};
  const Result<std::string> text = plain_text(start_of(*prj, max_prj_size));
  CPLStringList lines(CSLTokenizeString2(text ? text->c_str() : "", "\n", 0));
  const Handle read = new_handle();
  if (lines.empty() || OSRImportFromESRI(read.get(), lines.List()) != OGRERR_NONE) {
    refuse_file(source.label, {"its .prj file is truncated or damaged", call.detail()});
  }
  return crs_from_handle(read.get(), source.label);
}

bool equivalent(const Crs& a, const Crs& b) {
  if (a.kind != b.kind || a.x_direction != b.x_direction || a.y_direction != b.y_direction) return false;
  if (a.wkt == b.wkt) return true;
  const GdalCall call;
  constexpr auto options = std::to_array<const char*>({"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", nullptr});
  const Handle first = new_handle(a.wkt);
  const Handle second = new_handle(b.wkt);
  return first && second && OSRIsSameEx(first.get(), second.get(), options.data()) != 0;
}

Crs in_metres(const Crs& projected) {
  if (projected.unit == 1) return projected;
  const GdalCall call;
  const Handle handle = new_handle(projected.wkt);
  OSRSetLinearUnitsAndUpdateParameters(handle.get(), SRS_UL_METER, 1);
  // Its name would still say "feet".
  OSRSetProjCS(handle.get(), (std::string(OSRGetName(handle.get())) + ", in metres").c_str());
  return crs_from_handle(handle.get(), "the working coordinates");
}

std::optional<Crs> true_scale_about(const Crs& crs, Vec2 centre) {
  const GdalCall call;
  const Handle datum = owned(OSRCloneGeogCS(new_handle(crs.wkt).get()));
  if (!datum) return std::nullopt;
  OSRSetAxisMappingStrategy(datum.get(), OAMS_TRADITIONAL_GIS_ORDER);
  const Crs geographic = crs_from_handle(datum.get(), "the datum");
  Transform(crs, geographic).forward({&centre, 1});
  const Vec2 degrees =
      (geographic.x_direction * centre.x + geographic.y_direction * centre.y) * geographic.unit;
  if (!finite(degrees) || std::abs(degrees.y) > 90 || std::abs(degrees.x) > 540) return std::nullopt;

  const Handle local = new_handle();
  OSRSetProjCS(local.get(), "True scale about the terrain's origin");
  OSRCopyGeogCSFrom(local.get(), datum.get());
  OSRSetOS(local.get(), degrees.y, wrapped(degrees.x, 0, 360), 1, 0, 0);
  OSRSetLinearUnits(local.get(), SRS_UL_METER, 1);
  return crs_from_handle(local.get(), "the working coordinates");
}

double wrapped(double x, double near, double period) {
  return period == 0 ? x : x - period * std::round((x - near) / period);
}

Transform::Transform(const Crs& from, const Crs& to)
    : context_(proj_context_create(), proj_context_destroy),
      operation_(nullptr, proj_destroy),
      from_axes_(from.axes),
      to_axes_(to.axes) {
  proj_log_func(context_.get(), nullptr, [](void* /*context*/, int /*level*/, const char* /*message*/) {});
  proj_context_set_enable_network(context_.get(), 0);
  // A host may have told GDAL where PROJ's database is.
  CPLStringList folders(OSRGetPROJSearchPaths());
  if (!folders.empty()) proj_context_set_search_paths(context_.get(), folders.size(), folders.List());
  operation_.reset(proj_create_crs_to_crs(context_.get(), from.wkt.c_str(), to.wkt.c_str(), nullptr));
  if (!operation_) {
    const auto name = [](const Crs& crs) { return crs.wkt.substr(0, crs.wkt.find(',')) + "]"; };
    refuse(ErrorCode::bad_file, {"PROJ knows no way from ", name(from), " to ", name(to),
                                 ": set terrain.crs or soil_map.crs to a system that it knows"});
  }
}

void Transform::forward(std::span<Vec2> places) const {
  convert(places, true);
}

void Transform::inverse(std::span<Vec2> places) const {
  convert(places, false);
}

void Transform::convert(std::span<Vec2> places, bool forwards) const {
  const auto& in = forwards ? from_axes_ : to_axes_;
  const auto& out = forwards ? to_axes_ : from_axes_;
  const auto slot = [](int axis) { return std::abs(axis) - 1; };
  const auto sign = [](int axis) { return axis < 0 ? -1.0 : 1.0; };
  const std::scoped_lock lock(mutex_);
  for (Vec2& place : places) {
    PJ_COORD point = proj_coord(0, 0, 0, HUGE_VAL);
    point.v[slot(in[0])] = sign(in[0]) * place.x;
    point.v[slot(in[1])] = sign(in[1]) * place.y;
    if (finite(place)) point = proj_trans(operation_.get(), forwards ? PJ_FWD : PJ_INV, point);
    place = {sign(out[0]) * point.v[slot(out[0])], sign(out[1]) * point.v[slot(out[1])]};
    if (!finite(place)) place = {infinity, infinity};
  }
}

}  // namespace dtc::gdal
