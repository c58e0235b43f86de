#pragma once

#include <QTextBrowser>

namespace pixkiln {

/// Shows Markdown files that link to each other. It adds what QTextBrowser lacks for that: links to headings, pictures
/// that fit the width, and enough spacing to read. Any other link opens in the program that the desktop has for it.
class MarkdownView : public QTextBrowser
{
public:
    MarkdownView();

protected:
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    void follow(const QUrl &link);
    void format();
    void fitPictures();
};

} // namespace pixkiln
