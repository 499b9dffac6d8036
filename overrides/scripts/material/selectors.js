// The parts of Material's markup that other directories query.

export const ARTICLE = ".md-content article";
export const HEADING_PERMALINK = ".headerlink";
export const TABLE_WRAPPER = ".md-typeset__scrollwrap";
/** The edit buttons and the revision dates, which are in the article but are not its content. */
export const ARTICLE_METADATA = ".md-content__button, .md-source-file";
