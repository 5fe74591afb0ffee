"""What the pages share. It sits in a folder so that Streamlit does not list it as pages."""
