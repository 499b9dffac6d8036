"""The output of a cell: rendering, escaping and sanitizing."""


def test_printed_html_is_escaped_and_html_result_is_sanitized(cells, host):
    output = cells.run_code("#first", "print('<b>', end='')\nraise ValueError('<i>')")
    assert output.startswith("<b>Traceback") and output.endswith("ValueError: <i>")
    assert not cells.has_element("#first .cb-said :is(b, i)")
    markup = "<u>kept</u><img src=/seen onerror=window.ran=1><p style=background:url(/seen)>"
    cells.run_code("#first", f"from pysim.kit import Html\nHtml(dangerously_trusted={markup!r})")
    assert cells.get_text("#first .cb-said u") == "kept"
    assert (
        not cells.has_element("#first .cb-said :is(img, [style])") and "/seen" not in host.requests
    )


def test_browser_output_matches_build_output(cells):
    get_output_html = "return document.querySelector('#first .cb-said').innerHTML"
    built_html = cells.execute_script(get_output_html)
    cells.run_code("#first")
    assert (
        cells.execute_script(get_output_html)
        == built_html
        == '<pre data-said="out" translate="no"><samp>built 6\n</samp></pre>'
    )


def test_direct_write_to_page_device_is_escaped(cells):
    code = "import json, os\npage = os.open('/dev/page', os.O_WRONLY)\n"
    code += "for kind in ['out', 'more', '__proto__', '<b>']:\n"
    code += "    os.write(page, json.dumps([kind, '<b>']).encode())"
    assert cells.run_code("#first", code) == "<b>" * 4
    assert not cells.has_element("#first .cb-said b")


def test_long_output_is_focusable_after_build_or_run(cells):
    cells.wait_for_element("#long [data-said][tabindex='0']")
    assert not cells.has_element("#first [data-said][tabindex]")
    cells.run_code("#first", "print('a\\n' * 40)")
    assert cells.has_element("#first [data-said][tabindex='0']")


def test_run_applies_colors_and_carriage_returns(cells):
    code = r"print('\033[31mred\033[0m plain')" + "\n"
    code += r"for n in (0, 50, 100): print(f'\r{n}% done', end='')"
    assert cells.run_code("#first", code) == "red plain\n100% done"
    color = cells.find_element("#first samp > span").value_of_css_property("color")
    assert (cells.get_text("#first samp > span"), color) == ("red", "rgba(214, 43, 43, 1)")


def test_math_and_output_are_left_to_right_on_rtl_page(cells):
    script = """document.body.dir = "rtl";
      const formula = document.querySelector("article").appendChild(document.createElement("span"));
      formula.className = "katex";
      const elements = [formula.parentNode, formula, document.querySelector("#first [data-said]")];
      return elements.map((element) => getComputedStyle(element).direction);"""
    assert cells.execute_script(script) == ["rtl", "ltr", "ltr"]
