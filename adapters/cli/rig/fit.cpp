#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

#include "adapters/cli/rig/bin.hpp"
#include "adapters/cli/rig/fits.hpp"
#include "adapters/cli/rig/soil_keys.hpp"
#include "services/base/text.hpp"

namespace dtc::cli::rig {
namespace {

std::string toml_string(const std::string& text) {
  std::string quoted = "\"";
  for (const char c : boost::locale::conv::utf_to_utf<char>(text)) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = byte >= ' ' && byte != 0x7F && c != '"' && c != '\\';
    quoted += plain ? std::string(1, c) : fmt::format("\\u{:04X}", byte);
  }
  return quoted + '"';
}

/// What the fits have found so far.
struct Findings {
  std::vector<std::string> keys;
  std::string comments;
  std::vector<Figure> figures;

  bool has(std::string_view key) const { return std::ranges::count(keys, key) > 0; }

  Status add(std::string_view tests, const Result<Fit>& fit) {
    if (!fit) return fit.status();
    keys.insert(keys.end(), fit->keys.begin(), fit->keys.end());
    for (const std::string& note : fit->notes) comments += fmt::format("# {} tests: {}\n", tests, note);
    figures.push_back(fit->figure);
    return {};
  }
};

/// By default, wheel tests decide the main values that the other tests have not.
Result<std::vector<std::string>> wheel_keys(const FitRequest& request, const Findings& findings) {
  std::vector<std::string> keys = request.vary;
  if (keys.empty()) {
    keys = {"kphi", "friction_angle", "shear_modulus"};
    std::erase_if(keys, [&](const std::string& key) { return findings.has(key); });
  }
  std::vector<std::string_view> names(soil_keys.size());
  std::ranges::transform(soil_keys, names.begin(), &SoilKey::name);
  for (const std::string& key : keys) {
    if (std::ranges::count(names, key) > 0) continue;
    return fail(ErrorCode::invalid_argument,
                {"--vary: '", key, "' is not one of ", fmt::format("{}", fmt::join(names, ", "))});
  }
  return keys;
}

}  // namespace

Status fit(const FitRequest& request) {
  const Result<Soil> like = choose_soil(request.setup);
  if (!like) return like.status();
  Soil soil = *like;
  soil.name = request.name;
  if (soil.name.empty()) return fail(ErrorCode::invalid_argument, {"--name is empty"});

  Findings findings;
  Status status;
  if (!request.plate_tests.empty()) status = findings.add("Plate", fit_plate(request.plate_tests, soil));
  if (status && !request.shear_tests.empty())
    status = findings.add("Shear", fit_shear(request.shear_tests, soil));
  if (status && !request.wheel_tests.empty()) {
    const Result<std::vector<std::string>> keys = wheel_keys(request, findings);
    status = keys ? findings.add("Wheel", fit_wheel(request.wheel_tests, request.wheel, *keys, soil))
                  : keys.status();
  }
  if (!status) return status;
  if (const Status valid = validate(soil); !valid)
    return fail(ErrorCode::bad_file,
                {"the fit is out of range, so check the units: ", valid.error().message});
  if (!request.setup.out.empty()) status = save(request.setup.out, findings.figures);
  if (!status) return status;

  fmt::print("{}[[soil]]\nname = {}\nlike = {}\n", findings.comments, toml_string(soil.name),
             toml_string(like->name));
  for (const SoilKey& key : soil_keys) {
    if (!findings.has(key.name)) continue;
    const std::string line = fmt::format("{} = {:.5g}", key.name, soil.*key.value);
    fmt::print("{}\n", key.unit.empty() ? line : fmt::format("{:<26}# {}", line, key.unit));
  }
  return {};
}

}  // namespace dtc::cli::rig
