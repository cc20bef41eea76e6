from carnet.core.actions import FileEdit
from carnet.hosts.patches import patch_edits

PATCH = """*** Begin Patch
*** Add File: new.txt
+one
+*** Delete File: only quoted
*** Update File: /etc/app.conf
@@ section
 keep
-old
+new
@@
+added
*** Update File: a.txt
*** Move to: b.txt
@@
-x
+y
  *** Delete File: gone.txt
*** End Patch
"""


def test_every_file_that_a_patch_touches_is_reported():
    expected = (
        FileEdit("/p/new.txt", content="one\n*** Delete File: only quoted\n"),
        FileEdit("/etc/app.conf", replacements=(("keep\nold", "keep\nnew"), ("", "added"))),
        FileEdit("/p/a.txt", deletes=True),
        FileEdit("/p/b.txt", content="y"),
        FileEdit("/p/gone.txt", deletes=True),
    )
    assert patch_edits(PATCH, "/p") == patch_edits(PATCH.replace("\n", "\r\n"), "/p") == expected


def test_text_that_is_no_patch_touches_nothing():
    assert patch_edits("+hello\n@@\n", "/p") == ()
