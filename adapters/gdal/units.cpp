#include <dtc/gdal/units.hpp>

#include <array>

#include "adapters/gdal/call.hpp"
#include "services/base/plain_text.hpp"

namespace dtc::gdal {
namespace {

struct Unit {
  double metres;
  std::string_view spellings;  ///< Lower-case letters, each spelling between spaces.
};

constexpr auto units = std::to_array<Unit>({
    {1, " m metre metres meter meters masl mamsl "},
    {0.3048, " ft foot feet internationalfoot internationalfeet footinternational intlft "},
    {1200.0 / 3937,
     " ussurveyfoot ussurveyfeet usft ftus footus feetus usfoot usfeet surveyfoot surveyfeet "},
    {0.1, " dm decimetre decimetres decimeter decimeters "},
    {0.01, " cm centimetre centimetres centimeter centimeters "},
    {0.001, " mm millimetre millimetres millimeter millimeters "},
    {1000, " km kilometre kilometres kilometer kilometers "},
    {0.0254, " in inch inches "},
    {0.9144, " yd yard yards "},
    {1.8288, " fathom fathoms "},
});

}  // namespace

Result<double> length_of_unit(std::string_view name) {
  return guarded([&]() -> Result<double> {
    std::string letters = lower_case(name);
    std::erase_if(letters,
                  [](char c) { return std::string_view(" -_.()").find(c) != std::string_view::npos; });
    for (const Unit& unit : units) {
      if (unit.spellings.find(" " + letters + " ") != std::string_view::npos) return unit.metres;
    }
    return fail(
        ErrorCode::invalid_argument,
        {"'", name, "' is no known unit of length: use m, ft, us-survey-foot, dm, cm, mm, km, in, yd or ",
         "fathom"});
  });
}

}  // namespace dtc::gdal
