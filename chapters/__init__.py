"""The course's content, one folder a chapter. It is installed as dimcourse_chapters."""
