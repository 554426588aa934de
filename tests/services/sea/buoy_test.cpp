#include <dtc/buoy.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/saved_text.hpp"

namespace dtc::test {
namespace {

constexpr double new_year_2018 = 1'514'764'800;

TEST_CASE("a buoy's month of spectra is read") {
  const auto path = outside_file("data/ocean/ndbc_spectra_201801.txt");
  if (!path) return;
  const std::vector<BuoySpectrum> spectra = must(read_buoy_spectra(read_file(*path)));
  REQUIRE(spectra.size() == 743);
  CHECK(spectra[0].time == new_year_2018 + 40 * 60);
  REQUIRE(spectra[0].values.size() == 47);
  CHECK(spectra[0].values[15] == SpectralValue{0.11, 1.1});
  CHECK(spectra[0].values[46] == SpectralValue{0.485, 0});
}

TEST_CASE("a buoy's spectrum is the same in each format, and however it was saved") {
  for (const std::string text : {
           "#YY  MM DD hh mm  .0500  .1000\n2018 01 01 02 00   0.25  12.50\n",
           "YYYY MM DD hh mm  .0500  .1000\n2018 01 01 02 00   0.25  12.50",
           "YYYY MM DD hh   .050   .100\n2018 01 01 02    .25  12.50\n",
           ("#YY  MM DD hh mm Sep_Freq  < spec_1 (freq_1) ... >\n"
            "2018 01 01 02 00 9.999 0.250 (0.050) 12.500 (0.100)\n"),
           "\xEF\xBB\xBF#yy mm dd HH MM .05 .1\r\n#yr mo dy hr mn\r\n\r\n18 1 1 2 0 0.25 1.25E+01\r\n",
           "Station 46042\r\r#YY,MM,DD,hh,mm,0.05,0.1,,\r\"2018\",1,1,2,0,0.25,12.5,,\r,,,,\r",
           "#YY;MM;DD;hh;mm;0,05;0,1\n2018;1;1;2;0;0,25;12,5\n",
           "#YY\tMM\tDD\thh\tmm\t0.05\t0.1\n2018\t1\t1\t2\t0\t0.25\t12.5\n",
       }) {
    INFO(text);
    const std::vector<BuoySpectrum> spectra = must(read_buoy_spectra(text));
    REQUIRE(spectra.size() == 1);
    CHECK(spectra[0].time == new_year_2018 + 7200);
    CHECK(spectra[0].values == std::vector<SpectralValue>{{0.05, 0.25}, {0.1, 12.5}});
  }
}

TEST_CASE("a buoy's years that are joined are put in order, without what is missing") {
  const std::vector<BuoySpectrum> spectra = must(read_buoy_spectra(R"(#YY MM DD hh mm .05 .1 .2
2018 01 01 00 00 1 999.00 3
2018 01 01 01 00 999.00 999.00 999.00
2018 01 01 02 00 MM 2 MM
YY MM DD hh .03 .04
96 01 01 00 5 1200
)"));
  REQUIRE(spectra.size() == 2);
  CHECK(spectra[0].time == 820'454'400);
  CHECK(spectra[0].values == std::vector<SpectralValue>{{0.03, 5}, {0.04, 1200}});
  CHECK(spectra[1].values == std::vector<SpectralValue>{{0.05, 1}, {0.2, 3}});
}

TEST_CASE("a faulty file of a buoy is refused with its line") {
  const std::string head = "#YY MM DD hh mm .05 .1\r\n2018 01 01 00 00 1 2\r\n";
  const auto refused = [](const std::string& text, std::string_view words) {
    check_error(read_buoy_spectra(text), ErrorCode::bad_file, words);
  };
  refused(head + "2018 01 01 01 00 1", "line 3: it has 6 values, but the header has 7 columns");
  refused(head + "2018 02 30 01 00 1 2", "line 3: there is no date 2018-2-30");
  refused(head + "2018 01 01 24 00 1 2", "line 3: the hour is 24");
  refused(head + "2018 01 01 01 00 1 2x", "line 3: a density in m2/Hz is '2x', which is not a number");
  refused(head + "2018 01 01 01 00 -1 2", "line 3: a density in m2/Hz is -1");
  refused(head + "2018 01 01 01 00 nan 2", "line 3: a density");
  refused("#YY MM DD hh mm .1 .05", "line 1: the frequencies must rise");
  refused("#YY MM DD hh mm WDIR WSPD GST", "is this a file of spectral wave density");
  refused("#YY MM DD hh mm Sep_Freq\n2018 01 01 00 00 0.1 1 (0.05) 2", "line 2: it is cut short");
  refused("#YY MM DD hh mm .05 .1\n2018 01 01 00 00 999 999", "no spectrum");
  refused("", "no line starts '#YY MM DD hh'");
}

TEST_CASE("a buoy's file is read in each encoding, up to its limit") {
  for (const std::string& bytes : as_saved("#YY MM DD hh mm .05 .1\n2018 01 01 02 00 +0.25 12.5\n")) {
    const std::vector<BuoySpectrum> spectra = must(read_buoy_spectra(bytes));
    CHECK(spectra.at(0).values == std::vector<SpectralValue>{{0.05, 0.25}, {0.1, 12.5}});
  }
  check_error(read_buoy_spectra(std::string(max_buoy_file_size + 1, ' ')), ErrorCode::limit_exceeded,
              "64 MiB");
}

}  // namespace
}  // namespace dtc::test
