"""What the training commands share: the loop, its run folder and its flags."""
