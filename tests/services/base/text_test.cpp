#include "services/base/numerals.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/whole_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/saved_text.hpp"

namespace dtc::test {
namespace {

using namespace std::string_literals;

TEST_CASE("text is the same in each encoding and with each line end") {
  for (const std::string text : {"a b\n\nc\n", "a\n\n\nno end"}) {
    for (const std::string& bytes : as_saved(text)) CHECK(must(plain_text(bytes)) == text);
  }
  CHECK(must(plain_text("")).empty());
  // U+00F6, and U+1F30D as a pair of surrogates.
  CHECK(must(plain_text("\xFF\xFE\xF6\0\x3C\xD8\x0D\xDF"s)) == "\xC3\xB6\xF0\x9F\x8C\x8D");
  CHECK(must(plain_text("L\xF6ss")) == "L\xF6ss");
  CHECK(must(plain_text("\xEF\xBB\xBFone\r\n\xEF\xBB\xBFtwo")) == "one\ntwo");
}

TEST_CASE("UTF-16 that is cut short or has a lone surrogate is refused, and so is UTF-32") {
  for (const std::string& bytes : {"\xFF\xFEx\0y"s, "\xFF\xFE\x3C\xD8x\0"s, "\xFF\xFE\0\0x\0\0\0"s})
    check_error(plain_text(bytes), ErrorCode::bad_file, "not text in UTF-8 or UTF-16");
}

TEST_CASE("a number is the whole word, and its marks are not guessed") {
  CHECK(parse_number("+2.5E1") == 25.0);
  CHECK(parse_number<int>("-7") == -7);
  for (const char* word : {"", "+", "+-1", "1,5", "1 m", "0x10", "1e999"}) CHECK(!parse_number(word));
  CHECK(parse_decimal("-1,5") == -1.5);
  CHECK(!parse_decimal("1,234.5"));
  CHECK(decimal_mark("1.234,5") == ',');
  CHECK(decimal_mark("0,125") == ',');
  CHECK(decimal_mark("1,234,567") == '.');
  CHECK(!decimal_mark("1,234"));
  CHECK(parse_grouped("1'234,5", ',') == 1234.5);
}

TEST_CASE("a file is read whole up to its limit, and one past that is refused by its size alone") {
  const TemporaryFolder folder;
  const std::string bytes(10'000, 'x');
  const std::filesystem::path file = folder.write("file", bytes);
  CHECK(must(read_whole_file(file, 10'000)) == bytes);
  check_error(read_whole_file(file, 9999), ErrorCode::limit_exceeded, "at most 9999 bytes");
  std::filesystem::resize_file(file, std::uintmax_t{65} << 30U);
  check_error(read_whole_file(file, std::size_t{64} << 30U), ErrorCode::limit_exceeded, "65536 MiB");
}

}  // namespace
}  // namespace dtc::test
