#include "formats/xml/parser.h"

#include <xercesc/dom/DOMNode.hpp>
#include <xercesc/framework/XMLElementDecl.hpp>
#include <xercesc/util/XMLChar.hpp>

#include "core/base/error.h"
#include "formats/xml/xerces.h"

namespace facetier::xml {

Parser::Parser(const std::filesystem::path& file, const Omissions& omissions)
    : file_(file), omits_layout_(omissions.layout) {
  for (const std::string_view name : omissions.contents_of)
    hollow_names_.push_back(to_xerces(name));
  setLoadExternalDTD(false);
  setLoadSchema(false);
  setDisableDefaultEntityResolution(true);
  setErrorHandler(&throw_on_fatal_);
}

void Parser::startElement(const xercesc::XMLElementDecl& declaration, unsigned int uri,
                          const XMLCh* prefix,
                          const xercesc::RefVectorOf<xercesc::XMLAttr>& attributes, XMLSize_t count,
                          bool is_empty, bool is_root) {
  constexpr int kDeepest = 100;
  if (++depth_ > kDeepest)
    throw FileError(file_, "is nested deeper than the limit of {} levels", kDeepest);
  space_.clear();
  if (hollow_depth_ > 0) {
    if (is_empty) --depth_;
    return;
  }
  if (std::ranges::count(hollow_names_, declaration.getFullName()) > 0) hollow_depth_ = depth_;
  XercesDOMParser::startElement(declaration, uri, prefix, attributes, count, is_empty, is_root);
}

void Parser::endElement(const xercesc::XMLElementDecl& declaration, unsigned int uri, bool is_root,
                        const XMLCh* prefix) {
  space_.clear();
  if (depth_-- == hollow_depth_) hollow_depth_ = 0;
  if (hollow_depth_ == 0) XercesDOMParser::endElement(declaration, uri, is_root, prefix);
}

void Parser::docCharacters(const XMLCh* text, XMLSize_t length, bool is_cdata) {
  if (hollow_depth_ > 0) return;
  const bool after_text = getCurrentNode()->getNodeType() != xercesc::DOMNode::ELEMENT_NODE;
  if (omits_layout_ && !after_text && xercesc::XMLChar1_0::isAllSpaces(text, length)) {
    space_.append(text, length);
    return;
  }
  if (!space_.empty()) XercesDOMParser::docCharacters(space_.c_str(), space_.size(), false);
  space_.clear();
  XercesDOMParser::docCharacters(text, length, is_cdata);
}

void Parser::entityDecl(const xercesc::DTDEntityDecl& /*entity*/, bool /*is_parameter*/,
                        bool /*is_ignored*/) {
  throw FileError(file_, "declares XML entities, which are not read");
}

}  // namespace facetier::xml
