#pragma once

#include <xercesc/parsers/XercesDOMParser.hpp>
#include <xercesc/sax/HandlerBase.hpp>

#include "formats/xml/xml.h"

namespace facetier::xml {

/// Stops at the first sign of a file that is built to exhaust memory or to read other files, and
/// builds no nodes for what is omitted. Private to formats/xml.
class Parser final : public xercesc::XercesDOMParser {
 public:
  Parser(const std::filesystem::path& file, const Omissions& omissions);

  void startElement(const xercesc::XMLElementDecl& declaration, unsigned int uri,
                    const XMLCh* prefix, const xercesc::RefVectorOf<xercesc::XMLAttr>& attributes,
                    XMLSize_t count, bool is_empty, bool is_root) override;
  void endElement(const xercesc::XMLElementDecl& declaration, unsigned int uri, bool is_root,
                  const XMLCh* prefix) override;
  void docCharacters(const XMLCh* text, XMLSize_t length, bool is_cdata) override;
  void entityDecl(const xercesc::DTDEntityDecl& entity, bool is_parameter,
                  bool is_ignored) override;

 private:
  const std::filesystem::path& file_;
  bool omits_layout_;
  std::vector<std::u16string> hollow_names_;
  xercesc::HandlerBase throw_on_fatal_;
  int depth_ = 0;
  /// Of the element whose contents are being passed over; 0 if there is none.
  int hollow_depth_ = 0;
  /// White space that is layout, unless text follows.
  std::u16string space_;
};

}  // namespace facetier::xml
