#include "rules/text/source_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>

#include "platform/platform.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

using namespace std::string_view_literals;

struct WideEncoding {
  std::size_t unit_bytes = 2;
  bool big_endian = false;
};

char32_t unit_at(std::string_view bytes, WideEncoding encoding) {
  char32_t unit = 0;
  for (std::size_t i = 0; i < encoding.unit_bytes; ++i) {
    unit = (unit << 8U) | static_cast<unsigned char>(bytes[encoding.big_endian ? i : encoding.unit_bytes - 1 - i]);
  }
  return unit;
}

// Without a byte order mark, the zero bytes round a first Latin letter tell the encoding.
std::optional<WideEncoding> wide_encoding_of(std::string_view bytes) {
  for (const WideEncoding encoding : {WideEncoding{4, false}, {4, true}, {2, false}, {2, true}}) {
    if (bytes.size() < encoding.unit_bytes) continue;
    const char32_t first = unit_at(bytes, encoding);
    if (first == 0xFEFF || (first >= '\t' && first <= 0xFF)) return encoding;
  }
  return std::nullopt;
}

std::string from_wide(std::string_view bytes, WideEncoding encoding) {
  const auto is_surrogate = [](char32_t unit) { return unit >= 0xD800 && unit < 0xE000; };
  std::string text;
  while (bytes.size() >= encoding.unit_bytes) {
    char32_t code = unit_at(bytes, encoding);
    bytes.remove_prefix(encoding.unit_bytes);
    const char32_t next = bytes.size() >= encoding.unit_bytes ? unit_at(bytes, encoding) : 0;
    if (is_surrogate(code) && code < 0xDC00 && is_surrogate(next) && next >= 0xDC00) {
      code = 0x10000 + ((code - 0xD800) << 10U) + (next - 0xDC00);
      bytes.remove_prefix(encoding.unit_bytes);
    }
    append_character(text, is_surrogate(code) || code > 0x10FFFF ? 0xFFFD : code);
  }
  return text;
}

char32_t from_windows_1252(unsigned char byte) {
  constexpr std::array<char16_t, 32> above_ascii = {0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                                    0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD,
                                                    0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                    0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
  return byte >= 0x80 && byte < 0xA0 ? above_ascii[byte - 0x80U] : byte;
}

// Line by line, because a file that two editors have touched may hold both encodings.
std::string from_narrow(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::string_view line = bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1);
    bytes.remove_prefix(line.size());
    if (is_utf8(line)) {
      text += line;
      continue;
    }
    for (const char byte : line) append_character(text, from_windows_1252(static_cast<unsigned char>(byte)));
  }
  return text;
}

std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with("\r\n") || text.substr(i).starts_with("\r\r\n")) continue;
    plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

void refuse_documents(const std::string& name, std::string_view bytes) {
  constexpr std::string_view office = "a spreadsheet or word-processor file; save a table as CSV, rules as plain text";
  constexpr std::array<std::array<std::string_view, 2>, 5> signatures = {{
      {"PK\x03\x04", office},
      {"\xD0\xCF\x11\xE0", office},
      {"{\\rtf", "rich text; save it as plain text (in TextEdit: Format, Make Plain Text)"},
      {"%PDF", "a PDF, not plain text"},
      {"\x1F\x8B", "compressed; unpack it first"},
  }};
  for (const auto& [signature, kind] : signatures) {
    if (bytes.starts_with(signature)) throw BadInput(fmt::format("{}: this is {}", name, kind));
  }
}

}  // namespace

std::shared_ptr<const Source> decode_source(std::string name, std::string_view bytes) {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  refuse_documents(name, bytes);
  while (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  const std::optional<WideEncoding> wide = wide_encoding_of(bytes);
  std::string text = with_plain_line_ends(wide ? from_wide(bytes, *wide) : from_narrow(bytes));
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  text.erase(text.find_last_not_of("\x1A\0"sv) + 1);  // padding, or the end-of-file mark of DOS
  if (text.find('\0') != std::string::npos) throw BadInput(name + ": this is not a text file: it holds zero bytes");
  return std::make_shared<const Source>(Source{std::move(name), std::move(text)});
}

std::shared_ptr<const Source> read_source(const std::filesystem::path& path, const Place& named_at,
                                          std::size_t most_bytes) {
  const auto refusal = [&](std::string_view cause) {
    return BadInput(named_at, fmt::format("cannot read '{}': {}", platform::with_slashes(path), cause));
  };
  std::error_code fault;
  const std::filesystem::file_status status = std::filesystem::status(path, fault);
  if (status.type() == std::filesystem::file_type::not_found) throw refusal("there is no such file");
  if (fault) throw refusal(fault.message());
  if (is_directory(status)) throw refusal("it is a folder, not a file");
  if (!is_regular_file(status)) throw refusal("it is a device or a pipe, not an ordinary file");
  const std::uintmax_t size = std::filesystem::file_size(path, fault);
  if (fault) throw refusal(fault.message());
  if (size > most_bytes) throw refusal(fmt::format("it is over the limit of {} MB", most_bytes / limits::megabyte));
  std::ifstream file(path, std::ios::binary);
  if (!file) throw refusal("it will not open; check its permissions, and that no other program holds it");
  std::string bytes(size, '\0');
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) throw refusal("reading stopped before its end");
  return decode_source(platform::with_slashes(path), bytes);
}

}  // namespace sandtable::rules
