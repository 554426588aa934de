#include "services/snow/rules.hpp"

#include "tests/support/checks.hpp"
#include "tests/support/saved_text.hpp"

namespace dtc::test {
namespace {

TEST_CASE("every key reaches its rule") {
  const SnowRules rules = must(read_snow_rules(R"(
    depth = 1.5
    density = 3e2
    season = 'spring'
    always_crawl = true
    snowfall = +2
    seed = 18446744073709551615
    above = -1_000
    below = inf
    fade = 7
    thins_from = 8
    steepest = 9
    sun = 0.1
    sun_from = 10
    wind_speed = 11
    wind_from = 12
    roughness = 0.2
    plough = "all"
    road_depth = 0.3
    road_density = 313
    banks = false
    under_trees = 0.4
    bevel = 2
    entrance_clearing = 3
    humps = false
    freeze = [9007199254740993, 4]
    except = [5]
    ice = 0.5
    river_ice = 0.7
    ice_strength = 6)"));
  CHECK(
      std::vector{
          rules.depth,       rules.density,    rules.snowfall,          rules.above,      rules.below,
          rules.fade,        rules.thins_from, rules.steepest,          rules.sun,        rules.sun_from,
          rules.wind_speed,  rules.wind_from,  rules.roughness,         rules.road_depth, rules.road_density,
          rules.under_trees, rules.bevel,      rules.entrance_clearing, rules.ice,        rules.river_ice,
          rules.ice_strength} == std::vector<double>{1.5, 300, 2,   -1000, infinity, 7, 8, 9,   0.1, 10, 11,
                                                     12,  0.2, 0.3, 313,   0.4,      2, 3, 0.5, 0.7, 6});
  CHECK(rules.season == Season::spring);
  CHECK(rules.seed == 18446744073709551615U);
  CHECK(rules.plough == PloughedRoads::all);
  CHECK((rules.always_crawl && !rules.banks && !rules.humps));
  CHECK(rules.chosen == std::vector<FeatureId>{4, 9007199254740993});
  CHECK(rules.except == std::vector<FeatureId>{5});
}

TEST_CASE("rules are read as users save them, and their text reads back") {
  for (const char* text : {
           "depth = 0.25\n[[region]]\nbox = [[0, 1], [2, 3]]",
           "\xef\xbb\xbf# Schnee f\xc3\xbcr alle\r\n[snow]\r\n\r\ndepth=0.25 # "
           "m\r\n[[snow.region]]\r\nbox=[[0,1],[2,3]]\r\n",
           "\tdepth\t=\t2.5e-1\t\r[[ region ]]\rbox = [ # corners\r  [0, 1,],\r\r  [2,\r 3],\r]\r",
           "depth\xc2\xa0=\xc2\xa0 0.25\xc2\xa0# pasted\n\xc2\xa0\n[[region]]\nbox = [[0, 1], [2, 3]]",
       }) {
    INFO(std::string(text));
    const SnowRules rules = must(read_snow_rules(text));
    CHECK(rules.text.find('#') == std::string::npos);
    const SnowRules again = must(read_snow_rules(rules.text));
    CHECK(again.text == rules.text);
    for (const SnowRules& each : {rules, again}) {
      CHECK(each.depth == 0.25);
      REQUIRE(each.regions.size() == 1);
      CHECK(each.regions[0].depth == 0.25);
      CHECK(each.regions[0].outline == std::vector<Vec2>{{0, 1}, {2, 1}, {2, 3}, {0, 3}});
    }
  }
  CHECK(must(read_snow_rules("")).text.empty());
  CHECK(must(read_snow_rules(" \n# no snow\n")).text.empty());
}

TEST_CASE("a value's letters may be of either case") {
  const SnowRules rules =
      must(read_snow_rules("season = 'Spring'\nalways_crawl = TRUE\nbanks = False\nice = \"SOLID\""));
  CHECK(rules.season == Season::spring);
  CHECK((rules.always_crawl && !rules.banks));
  CHECK(rules.ice == infinity);
}

TEST_CASE("a fault names its line and its cause") {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"# rules\r\n\r\ndepht = 1", "line 3: there is no key 'depht'; the nearest is 'depth'"},
      {"depth = 30", "line 1: depth is 30, but must be from 0 to 10"},
      {"depth = nan", "line 1: depth is nan, but must be from"},
      {"depth = 0,3", "line 1: ',3' follows the value of depth; a number takes a decimal point"},
      {"depth = 0.3 m", "line 1: 'm' follows the value of depth; a number takes no unit"},
      {"depth = 30cm", "line 1: depth is 30cm, but must be a number"},
      {"depth = \"1\"", "line 1: depth is \"1\", but must be a number"},
      {"depth =", "line 1: depth has no value"},
      {"depth: 1", "line 1: expected 'key = value'"},
      {"depth = 1\n\ndepth = 2", "line 3: depth is given twice, first on line 1"},
      {"banks = yes", "line 1: banks is yes, but must be true or false"},
      {"plough = all", R"(line 1: plough is all, but must be one of "none", "paved", "all", in quotes)"},
      {"season = \"winter", "line 1: a quote is not closed"},
      {"season = \xe2\x80\x9cwinter\xe2\x80\x9d",
       "line 1: column 10 has a character that is not plain ASCII"},
      {std::string("\xff\xfe\0\0#\0\0\0", 8), "line 1: this is not text in UTF-8 or UTF-16"},
      {"freeze = [1,\n2.5]", "line 2: an id in freeze is 2.5, but must be a whole number"},
      {"\nexcept = [1,\n2", "line 2: a list is not closed"},
      {"except = [1\ndepth = 2", "line 2: the list from line 1 needs a ',' or a ']'"},
      {"except = [[[[1]]]]", "line 1: lists go two deep at most"},
      {"ice = \"thick\"", "line 1: ice is \"thick\", but must be a thickness, or \"solid\""},
      {"steepest = 20\nthins_from = 30", "line 2: thins_from is 30, but may not be more than steepest"},
      {"depth = 1\n[region]", "line 2: '[region]' is not a header"},
      {"depth = 1\n[snow]", "line 2: [snow] may come only once"},
      {"region = [{depth = 1}]", "line 1: a table in braces is not read"},
      {"blend = 1", "line 1: blend belongs to a region"},
      {"\n[[region]]\ndepth = 1", "line 2: this region needs a box or a polygon"},
      {"[[region]]\ndensity = 100", "line 2: density holds for the whole world"},
      {"[[region]]\nbox = [0, 0, 1, 1]", "line 2: each corner of a box must be [east, north]"},
      {"[[region]]\nbox = [[1, 1], [0, 2]]", "line 2: a box must be [[west, south], [east, north]]"},
      {"[[region]]\npolygon = [[1, 1], [0, 2]]", "line 2: a polygon needs three corners"},
      {"[[region]]\nbox = [[0, 0], [1, 1]]\npolygon = []",
       "line 3: a region has a box or a polygon, not both"},
  };
  for (const auto& [text, message] : faults)
    CHECK(outcome(read_snow_rules(text)).substr(0, message.size()) == message);
}

TEST_CASE("the limit on size leaves comments out") {
  const std::string fullest = "depth = 1." + std::string(max_snow_rules_size - 11, '0');
  CHECK(must(read_snow_rules(std::string(100'000, '#') + "\n" + fullest)).text.size() == max_snow_rules_size);
  check_error(read_snow_rules("#\n" + fullest + "0"), ErrorCode::limit_exceeded,
              "line 2: the rules pass their limit");
  check_error(read_snow_rules(std::string(2'000'000, '#')), ErrorCode::limit_exceeded, "with their comments");
}

TEST_CASE("rules are read in each encoding and with each line end") {
  for (const std::string& bytes : as_saved("# Thin.\n\ndepth = 0.25\nice = 1\n"))
    CHECK(must(read_snow_rules(bytes)).text == "depth = 0.25\nice = 1\n");
  CHECK(must(read_snow_rules("depth = 0.25  # -5 \xB0\n")).depth == 0.25);
}

}  // namespace
}  // namespace dtc::test
